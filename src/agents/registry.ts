// Looks up agent programs. The rest of rooms reaches them only through this file.

import type { Config } from '../base/config.ts';
import { refuse } from '../base/errors.ts';
import { didYouMean, listed } from '../base/text.ts';
import { anyCommand } from './command/adapter.ts';
import type { Adapter, Permissions } from './common/adapter.ts';
import type { HookEvent, Hooks } from './common/hooks.ts';
import type { AgentProgram, Variables } from './common/program.ts';
import type { Setup } from './common/setup.ts';
import * as programs from './programs.ts';

export const PROGRAMS: readonly AgentProgram[] = Object.values(programs);

/** The programs that rooms can start. */
export const BACKENDS: readonly AgentProgram[] = PROGRAMS.filter(({ adapter }) => adapter);

export const DEFAULT_PROGRAM: AgentProgram = programs.claude;
export const DEFAULT_BACKEND: string = DEFAULT_PROGRAM.name;

export const BACKEND_HELP: string = `${BACKENDS.map(({ name }) => name).join(', ')}, or a name under "backends" in the config`;

export function programNamed(name: string): AgentProgram | undefined {
  return PROGRAMS.find((program) => program.name === name);
}

export function setupOf(name: string): Promise<Setup> {
  const program =
    programNamed(name) ?? refuse(`No client "${name}". Use ${oneOf(PROGRAMS, 'name')}.`, 'usage');
  return program.setup();
}

/** For a sentence: `a, b or c`. */
export function oneOf(among: readonly AgentProgram[], by: 'name' | 'label'): string {
  const words = among.map((program) => program[by]);
  return listed(words, 'or', words.length);
}

/** The names of every program's variables of these kinds. */
export function variablesFor(...kinds: Exclude<keyof Variables, 'perSession'>[]): string[] {
  return kinds.flatMap((kind) => PROGRAMS.flatMap(({ variables }) => variables[kind] ?? []));
}

/** The built-in backends, then those in the config. */
export function backendNames(config: Config): string[] {
  return [...BACKENDS.map(({ name }) => name), ...Object.keys(config.backends)];
}

/** The adapter to start a backend with. A name in the config comes before a built-in one. */
export function adapterNamed(config: Config, backend: string): Adapter {
  const names = backendNames(config);
  if (names.includes(backend)) return adapterOf(config, backend);
  return refuse(
    `No backend "${backend}": use ${listed(names, 'or')}, or add it under "backends" in the config.` +
      didYouMean(backend, names),
  );
}

/** The adapter of a member that exists. Its backend may since have left the config. */
export function adapterOf(config: Config, backend: string): Adapter {
  const command = config.backends[backend]?.command;
  return command ? anyCommand(command) : (programNamed(backend)?.adapter ?? anyCommand([]));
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
    `${rules.join(', ')}. Limit it in that program's own settings, or use the ${DEFAULT_BACKEND} backend.`
  );
}

export type NamedHook = {
  program: AgentProgram;
  hooks: Hooks<never>;
  event: HookEvent;
  /** What comes before the event in the names of this program's hooks. */
  prefix: string;
};

/** A hook is named `<program>-<event>`, or by its event alone for the default program. */
export async function hookNamed(name: string): Promise<NamedHook> {
  for (const program of PROGRAMS) {
    const prefix = program === DEFAULT_PROGRAM ? '' : `${program.name}-`;
    if (!name.startsWith(prefix)) continue;
    const hooks = await program.hooks();
    const event = name.slice(prefix.length) as HookEvent;
    if (Object.hasOwn(hooks.events, event)) return { program, hooks, event, prefix };
  }
  return refuse(
    `No hook ${JSON.stringify(name)}. Run \`rooms connect <client>\` to set the hooks up again.`,
    'not_found',
  );
}
