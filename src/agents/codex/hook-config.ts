// The hooks that rooms gives Codex, on the command line or in the user's hooks.json.

import { sha256 } from '../../base/hash.ts';
import { hookCommand } from '../common/hook-command.ts';
import type { HookEvent } from '../common/hooks.ts';

type Handler = {
  type: 'command';
  command: string;
  timeout: number;
  additionalContextLimit?: number;
  statusMessage?: string;
};

export type CodexHook = { event: string; handler: Handler };

/** As long as a gate may take. Codex would give up on a `merge` tool call after a minute. */
export const TOOL_TIMEOUT_S = 86_400;

/** In tokens. Codex's own limit would cut a full batch that is not ASCII. */
const WHOLE_BATCH = { additionalContextLimit: 10_000 };

/** Codex allows the last two no more than three seconds. */
const HOOKS: [event: string, ours: HookEvent, settings: Omit<Handler, 'type' | 'command'>][] = [
  ['SessionStart', 'start', { timeout: 60, ...WHOLE_BATCH }],
  ['UserPromptSubmit', 'prompt', { timeout: 120, ...WHOLE_BATCH }],
  ['PostToolUse', 'tools', { timeout: 60, ...WHOLE_BATCH }],
  [
    'PermissionRequest',
    'permission',
    { timeout: 604_800, statusMessage: 'Waiting for an answer in rooms inbox' },
  ],
  ['Stop', 'stop', { timeout: 86_400 }],
  ['Interrupt', 'interrupt', { timeout: 3 }],
  ['SessionEnd', 'end', { timeout: 3 }],
];

/** @param isUsers True for the user's own sessions: see `hookCommand`. */
export function codexHooks(root: string, isUsers = false): CodexHook[] {
  // Codex shows no dialog while that hook waits, and the user's own session has the user at it.
  return HOOKS.filter(([, ours]) => !isUsers || ours !== 'permission').map(
    ([event, ours, settings]) => ({
      event,
      handler: {
        type: 'command',
        // Codex starts hooks through a shell, and the script takes its parent for the agent.
        command: `exec ${hookCommand(root, 'codex', ours, isUsers)}`,
        ...settings,
      },
    }),
  );
}

/**
 * Marks exactly these hooks as reviewed, for one session. Any other hook still needs the user's
 * review. Should Codex change how it hashes them, the session stops at that review and says so.
 */
export function trustFor(hooks: CodexHook[]): Record<string, { trusted_hash: string }> {
  const entries = hooks.map(({ event, handler }) => {
    const name = event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
    const fields = Object.entries({ ...handler, async: false }).sort(([a], [b]) =>
      a < b ? -1 : 1,
    );
    const identity = JSON.stringify({ event_name: name, hooks: [Object.fromEntries(fields)] });
    const hash = sha256(identity);
    return [`/<session-flags>/config.toml:${name}:0:0`, { trusted_hash: `sha256:${hash}` }];
  });
  return Object.fromEntries(entries);
}
