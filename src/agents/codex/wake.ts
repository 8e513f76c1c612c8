// Starts a turn in an idle Codex, which cannot watch its bell.
import { join } from 'node:path';
import { runProgram } from '../../../tmux/script.ts';
import { refuse } from '../../base/errors.ts';
import { shorten } from '../../base/text.ts';
import type { WakeRequest } from '../common/adapter.ts';
import { WAKE_PROMPT } from '../common/prompts.ts';
import { codexExecutable } from './environment.ts';

export async function wake(request: WakeRequest): Promise<void> {
  // After Esc, Codex serves its queue only once somebody has submitted a prompt.
  if (request.wasInterrupted && (await request.submitIfEmpty(WAKE_PROMPT))) return;
  await queueWakeUp(request);
}

/** Codex's own queue leaves a draft and an open dialog alone. It is looked at every ten seconds. */
async function queueWakeUp({ member, machine, conversation }: WakeRequest): Promise<void> {
  const { id, transcript } = conversation;
  // A role may have a Codex folder of its own: <folder>/sessions/<year>/<month>/<day>/<file>.
  const own = transcript && { CODEX_HOME: join(transcript, '../../../../..') };
  const { code, stderr } = await runProgram(machine.target, {
    argv: [codexExecutable(machine.env), 'queue', '--thread', id, '--message', WAKE_PROMPT],
    cwd: '/',
    env: { ...machine.env, ...own },
    cleanEnv: machine.isLocal,
  });
  if (code === 0) return;
  const cause = shorten(stderr.trim().split('\n').at(-1) ?? '', 200);
  refuse(`Cannot wake ${member}: ${cause}. Check that \`codex queue\` works.`);
}
