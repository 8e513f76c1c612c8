import { join } from 'node:path';
import { NOT_FOUND, type Reply } from '../../../tmux/target.ts';
import { refuse } from '../../base/errors.ts';
import { pathsFrom } from '../../base/paths.ts';
import { programNamed } from '../common/json.ts';

export function codexProgram(env: NodeJS.ProcessEnv): string {
  return programNamed(env.CLAUDE_ROOMS_CODEX || 'codex');
}

export function codexFolder(env: NodeJS.ProcessEnv): string {
  return env.CODEX_HOME || join(pathsFrom(env).user, '.codex');
}

/** A custom provider needs no login, so a missing one is left for the login screen to show. */
export async function checkInstalled(
  run: (argv: string[]) => Promise<Reply>,
  program: string,
): Promise<void> {
  const { code } = await run(['/bin/sh', '-c', `command -v "$0" || exit ${NOT_FOUND}`, program]);
  if (code !== NOT_FOUND) return;
  refuse(
    `Codex (${program}) was not found. Install it with \`npm i -g @openai/codex\`, ` +
      'or set CLAUDE_ROOMS_CODEX to its path.',
  );
}
