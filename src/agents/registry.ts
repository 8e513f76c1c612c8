import type { Config } from '../base/config.ts';
import { refuse } from '../base/errors.ts';
import { didYouMean, listed } from '../base/text.ts';
import { claude } from './claude/driver.ts';
import { codex } from './codex/driver.ts';
import { anyCommand } from './command/adapter.ts';
import type { Adapter, Permissions } from './common/adapter.ts';

export const DEFAULT_BACKEND = 'claude';

const BUILT_IN: Record<string, Adapter> = { claude, codex };

/** The adapter to start a backend with. A name in the config comes before a built-in one. */
export function adapterNamed(config: Config, backend: string): Adapter {
  const names = [...Object.keys(BUILT_IN), ...Object.keys(config.backends)];
  if (names.includes(backend)) return adapterOf(config, backend);
  return refuse(
    `No backend "${backend}": use ${listed(names, 'or')}, or add it under "backends" in the config.` +
      didYouMean(backend, names),
  );
}

/** The adapter of a member that exists. Its backend may since have left the config. */
export function adapterOf(config: Config, backend: string): Adapter {
  const command = config.backends[backend]?.command;
  return command ? anyCommand(command) : (BUILT_IN[backend] ?? anyCommand([]));
}

/** A warning, when someone may be counting on rules that this member's program never sees. */
export function unenforcedRules(
  config: Config,
  { name, backend = DEFAULT_BACKEND }: { name: string; backend?: string },
  { deny, ask }: Permissions,
): string | undefined {
  const rules = [...deny, ...ask];
  if (rules.length === 0 || adapterOf(config, backend).takesRules) return undefined;
  return (
    `${name} runs on ${backend}, which takes no permission rules, so these do not hold for it: ` +
    `${rules.join(', ')}. Limit it in that program's own settings, or use the claude backend.`
  );
}
