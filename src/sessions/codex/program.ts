import { join, resolve } from 'node:path';
import { runProgram } from '../../../tmux/script.ts';
import { NOT_FOUND, type Reply } from '../../../tmux/target.ts';
import { refuse } from '../../base/errors.ts';
import { pathsFrom } from '../../base/paths.ts';
import { shorten } from '../../base/text.ts';
import type { Home } from '../../record/home.ts';
import type { Member } from '../member.ts';
import { siteOf } from '../targets.ts';

/** It arrives as the user's, so it holds no message. The prompt's hook adds those as context. */
export const WAKE_PROMPT = '[rooms] There are new messages in your room.';

export function codexProgram(env: NodeJS.ProcessEnv): string {
  const chosen = env.CLAUDE_ROOMS_CODEX || 'codex';
  return chosen.includes('/') ? resolve(chosen) : chosen;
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

/** Starts a turn through Codex's own queue, which leaves a draft and an open dialog alone. */
export async function queueWakeUp(member: Member, home: Home): Promise<void> {
  const { id, transcript } = member.conversation ?? {};
  if (!id) return;
  const site = siteOf(home, member);
  // A role may have a Codex folder of its own: <folder>/sessions/<year>/<month>/<day>/<file>.
  const own = transcript && { CODEX_HOME: join(transcript, '../../../../..') };
  const { code, stderr } = await runProgram(site.target, {
    argv: [codexProgram(site.env), 'queue', '--thread', id, '--message', WAKE_PROMPT],
    cwd: '/',
    env: { ...site.env, ...own },
    cleanEnv: site.isLocal,
  });
  if (code === 0) return;
  const cause = shorten(stderr.trim().split('\n').at(-1) ?? '', 200);
  refuse(`Cannot wake ${member.room}/${member.name}: ${cause}. Check that \`codex queue\` works.`);
}
