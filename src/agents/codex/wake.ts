// Starts a turn in an idle Codex, which cannot watch its bell.
import { join } from 'node:path';
import { capture, listPanes, typeLine } from '../../../tmux/panes.ts';
import { runProgram } from '../../../tmux/script.ts';
import { refuse } from '../../base/errors.ts';
import { shorten } from '../../base/text.ts';
import type { Home } from '../../record/home.ts';
import { readTurn } from '../../sessions/conversation.ts';
import { machineOf } from '../../sessions/machine.ts';
import type { Member } from '../../sessions/member.ts';
import { paneTag } from '../../sessions/names.ts';
import { codexProgram } from './environment.ts';
import { inputBoxOn } from './input-box.ts';

/** It arrives as the user's, so it holds no message. The prompt's hook adds those as context. */
export const WAKE_PROMPT = '[rooms] There are new messages in your room.';

/** The cause that is noted with a turn that was cut short. */
export const INTERRUPTED = 'interrupted';

export async function wake(member: Member, home: Home): Promise<void> {
  const turn = member.conversation && readTurn(home, member.conversation.id);
  // After Esc, Codex serves its queue only once somebody has submitted a prompt.
  if (turn?.cause === INTERRUPTED && (await submitIfEmpty(member, home))) return;
  await queueWakeUp(member, home);
}

async function submitIfEmpty(member: Member, home: Home): Promise<boolean> {
  if (!member.launch) return false;
  const machine = machineOf(home, member);
  const tag = paneTag(home, member.room, member.name);
  const pane = (await listPanes(machine)).find((each) => each.tag === tag && !each.dead);
  if (!pane) return false;
  if (inputBoxOn(await capture(machine, pane, { colour: true }))?.is !== 'empty') return false;
  await typeLine(machine, pane, WAKE_PROMPT);
  return true;
}

/** Codex's own queue leaves a draft and an open dialog alone. It is looked at every ten seconds. */
async function queueWakeUp(member: Member, home: Home): Promise<void> {
  const { id, transcript } = member.conversation ?? {};
  if (!id) return;
  const machine = machineOf(home, member);
  // A role may have a Codex folder of its own: <folder>/sessions/<year>/<month>/<day>/<file>.
  const own = transcript && { CODEX_HOME: join(transcript, '../../../../..') };
  const { code, stderr } = await runProgram(machine.target, {
    argv: [codexProgram(machine.env), 'queue', '--thread', id, '--message', WAKE_PROMPT],
    cwd: '/',
    env: { ...machine.env, ...own },
    cleanEnv: machine.isLocal,
  });
  if (code === 0) return;
  const cause = shorten(stderr.trim().split('\n').at(-1) ?? '', 200);
  refuse(`Cannot wake ${member.room}/${member.name}: ${cause}. Check that \`codex queue\` works.`);
}
