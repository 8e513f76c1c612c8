import { join } from 'node:path';
import { NOT_FOUND, type Reply } from '../../../tmux/target.ts';
import { refuse } from '../../base/errors.ts';
import { pathsFrom } from '../../base/paths.ts';
import { programNamed } from '../common/json.ts';

const NOT_EXECUTABLE = 126;

export function claudeProgram(env: NodeJS.ProcessEnv): string {
  return programNamed(env.CLAUDE_ROOMS_CLAUDE || 'claude');
}

export function configFolder(env: NodeJS.ProcessEnv): string {
  return env.CLAUDE_CONFIG_DIR || join(pathsFrom(env).user, '.claude');
}

/** A logged-out Claude Code starts as usual and fails only on its first turn, so ask first. */
export async function checkLogin(
  run: (argv: string[]) => Promise<Reply>,
  program: string,
): Promise<void> {
  // With no answer, the start itself will show what is wrong.
  const { code, stdout = '' } =
    (await run([program, 'auth', 'status']).catch(() => undefined)) ?? {};
  if (code === NOT_FOUND || code === NOT_EXECUTABLE) {
    refuse(
      `Claude Code (${program}) was not found. Install it with ` +
        '`npm i -g @anthropic-ai/claude-code`, or set CLAUDE_ROOMS_CLAUDE to its path.',
    );
  }
  if (/"loggedIn":\s*false/.test(stdout)) {
    refuse('Claude Code is not logged in. Run `claude auth login`, then try again.');
  }
}
