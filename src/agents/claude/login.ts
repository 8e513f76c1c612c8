import { NOT_FOUND } from '../../../tmux/target.ts';
import type { Run } from '../common/adapter.ts';

const NOT_EXECUTABLE = 126;

/** A logged-out Claude Code starts as usual and fails only on its first turn, so ask first. */
export async function loginFault(
  run: Run,
  executable: string,
): Promise<{ text: string; fix: string } | undefined> {
  // With no answer, the start itself will show what is wrong.
  const { code, stdout = '' } =
    (await run([executable, 'auth', 'status']).catch(() => undefined)) ?? {};
  if (code === NOT_FOUND || code === NOT_EXECUTABLE) {
    return {
      text: `Claude Code (${executable}) was not found`,
      fix: 'Install it with `npm i -g @anthropic-ai/claude-code`, or set CLAUDE_ROOMS_CLAUDE to its path.',
    };
  }
  if (!/"loggedIn":\s*false/.test(stdout)) return undefined;
  return { text: 'Claude Code is not logged in', fix: 'Run `claude auth login`, then try again.' };
}
