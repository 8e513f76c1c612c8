// The first prompt of a start. It arrives as if typed, so it never opens with a user's text.
import type { Home } from '../record/home.ts';
import type { Session } from '../room/activity.ts';
import { acceptanceOf } from '../room/item-sections.ts';
import { asKind, loadRecord } from '../room/load.ts';
import { titleForAgent } from '../room/record.ts';
import { readTurn } from '../sessions/conversation.ts';
import { labelOf, type Member } from '../sessions/member.ts';

export type StartReason = {
  /** Words from whoever asked for the start. */
  note?: string;
  /** Takes one turn and exits. */
  oneShot?: boolean;
  /** Runs once the agent is up, while the start still holds its place under the worker cap. */
  onceUp?(session: Session): Promise<void>;
};

type Scene = StartReason & {
  resumes: boolean;
  hasMail: boolean;
  opening?: string;
  /** Messages for a program that has no hook to hand them over. */
  mail?: string;
};

const NEW_MAIL = 'There are new messages in your room.';
const CARRY_ON =
  'Your session ended and has been brought back. Check where you were, and carry on.';
const ONE_SHOT =
  'No lead was running, so you have been started for this one turn, with nobody watching. ' +
  'Deal with the messages, leave the room moving, and stop.';

export async function kickoffFor(
  home: Home,
  last: Member,
  scene: Scene,
): Promise<string | undefined> {
  const opening = scene.resumes
    ? await onResume(home, last)
    : await onFreshStart(home, last, scene);
  const parts = [
    scene.oneShot ? ONE_SHOT : opening,
    scene.mail,
    scene.hasMail && NEW_MAIL,
    scene.note,
  ];
  const text = parts.filter(Boolean).join('\n\n');
  return text ? `[rooms] ${text}` : undefined;
}

async function itemOf(home: Home, worker: Member) {
  return asKind(await loadRecord(home, worker.room, labelOf(worker)), 'item');
}

async function onFreshStart(home: Home, last: Member, scene: Scene): Promise<string | undefined> {
  if (last.role === 'lead') {
    return `You now lead this room. Read \`rooms show . BRIEF\` and \`rooms status .\`, and take it from there.`;
  }
  if (last.role !== 'worker') return scene.opening;
  const item = await itemOf(home, last);
  const { id, isChat, doc } = item;
  if (isChat) {
    const opening = last.launch ? undefined : acceptanceOf(doc)[0]?.text;
    return opening && `The owner opens the chat with:\n\n${opening}`;
  }
  const handOver = last.launch && 'Work on it has begun: read its log and `git log` first.';
  return [`Do ${id}: ${titleForAgent(item)}`, handOver, scene.opening].filter(Boolean).join('\n\n');
}

/** A member that was waiting goes on waiting, which costs nothing. */
async function onResume(home: Home, last: Member): Promise<string | undefined> {
  const turn = last.conversation && readTurn(home, last.conversation.id);
  const item = last.role === 'worker' ? await itemOf(home, last) : undefined;
  const wasWorking = item && !item.isChat ? item.state === 'doing' : turn && turn.word !== 'idle';
  return wasWorking ? CARRY_ON : undefined;
}
