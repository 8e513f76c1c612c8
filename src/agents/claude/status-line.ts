// Claude Code reports its spend and quota only to the status line, so ours wraps the user's own.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJsonFile } from '../../base/config.ts';
import { plainText } from '../../base/encoding.ts';
import { run } from '../../base/run.ts';
import { WINDOWS, type WindowName } from '../../room/quota.ts';
import type { Usage } from '../common/hooks.ts';
import { fieldsIn } from '../common/json.ts';
import { configFolder } from './environment.ts';

export type StatusInput = {
  session_id?: string;
  cwd?: string;
  workspace?: { project_dir?: string };
  cost?: { total_cost_usd?: number };
  context_window?: { used_percentage?: number | null };
  /** Only for subscribers, after the first reply. `resets_at` is in epoch seconds. */
  rate_limits?: Partial<Record<WindowName, { used_percentage?: unknown; resets_at?: unknown }>>;
};

type Settings = {
  statusLine?: { command?: string };
  enabledPlugins?: Record<string, boolean>;
  disableAllHooks?: boolean;
};

const OWN_LINE_LIMIT_MS = 5000;
const LATEST_RESET = Date.UTC(2200, 0);

export function readStatus(json: string): { usage?: Usage; cwd?: string } {
  const input = fieldsIn<StatusInput>(json);
  return { usage: usageIn(input), cwd: input.cwd };
}

export function usageIn({
  session_id,
  cost,
  context_window,
  rate_limits,
}: StatusInput): Usage | undefined {
  if (!session_id) return undefined;
  const contextPercent = context_window?.used_percentage ?? undefined;
  return {
    conversation: session_id,
    costUsd: cost?.total_cost_usd,
    contextPercent,
    quota: quotaIn(rate_limits),
  };
}

/** A window that makes no sense is left out, so that the spend beside it still counts. */
function quotaIn(limits: StatusInput['rate_limits']): Usage['quota'] {
  const windows = WINDOWS.flatMap((name) => {
    const { used_percentage: usedPercent, resets_at: seconds } = limits?.[name] ?? {};
    if (typeof usedPercent !== 'number' || typeof seconds !== 'number') return [];
    const resetsAt = seconds * 1000;
    const isSound = usedPercent >= 0 && resetsAt < LATEST_RESET;
    return isSound ? [[name, { usedPercent, resetsAt }] as const] : [];
  });
  return Object.fromEntries(windows);
}

/** A missing or broken settings file is Claude Code's to complain about. */
export function readSettings(path: string): Settings {
  try {
    return parseJsonFile(path, plainText(readFileSync(path))) ?? {};
  } catch {
    return {};
  }
}

/** Runs the status line that the user's settings name, on the same input. */
export async function usersOwnLine(input: string, env: NodeJS.ProcessEnv): Promise<string> {
  const project = fieldsIn<StatusInput>(input).workspace?.project_dir ?? process.cwd();
  const command = [
    join(project, '.claude/settings.local.json'),
    join(project, '.claude/settings.json'),
    join(configFolder(env), 'settings.json'),
  ]
    .map((path) => readSettings(path).statusLine?.command)
    .find((found) => typeof found === 'string');
  if (!command) return '';
  const { stdout } = await run('/bin/sh', ['-c', command], {
    env,
    input,
    timeoutMs: OWN_LINE_LIMIT_MS,
  });
  return stdout.trimEnd();
}
