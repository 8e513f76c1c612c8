import { messagesAfter } from '../messages/log.ts';
import type { Message } from '../messages/message.ts';
import type { Home } from '../record/home.ts';
import type { Card } from '../room/card.ts';
import { workerOf } from '../room/item.ts';
import { describeStage, type LandingStage, stageOf } from '../room/landing.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { whyUnheard } from '../sessions/unheard.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { shortCommit } from '../workspace/refs.ts';
import { sessionOf } from './session.ts';

const QUESTIONS: Card['type'][] = ['decision', 'premise', 'ask', 'todo'];

/** Why a message that is saved gets no further for now, as a clause. */
export function whyNotHeard(home: Home, view: RoomView, to: string): string | undefined {
  const { room } = view;
  if (to === 'all' && hasNoLead(room) && !room.brief.closed) return 'each worker is told';
  const reader = to === 'all' ? 'lead' : to;
  const session = sessionOf(view, reader);
  if (session?.unreachable) return `${reader} cannot be reached`;
  if (session?.state === 'no_status') return `${reader} has no hooks, so it is not told`;
  const isRunning = session && session.state !== 'not_open';
  return isRunning ? undefined : whyUnheard(home, room, reader);
}

export type LandingProgress = { stage: LandingStage | 'landed'; text: string };

/** What has come of the yes to a land or undo card. Nothing for one that opened a pull request. */
export function landingProgress(card: Card): LandingProgress | undefined {
  const { doc, type } = card;
  const [stage, text] = [stageOf(card), describeStage(card)];
  if (stage && text) return { stage, text };
  if (!doc.field('landed') || doc.field('pr_url')) return undefined;
  const verb = type === 'undo' ? `Backed ${doc.field('undoes')} out of` : 'Landed on';
  const commit = shortCommit(doc.field('landed'));
  return { stage: 'landed', text: `${verb} ${doc.field('base')} as ${commit}.` };
}

/**
 * In a job, rooms itself acts on an answer, and may pass it on to a worker.
 * Undefined for any other message.
 */
export function handledByRooms(
  home: Home,
  { room }: RoomView,
  messageId: number,
): { passedOn?: Message } | undefined {
  if (!hasNoLead(room)) return undefined;
  const [answer, ...later] = messagesAfter(home, room.name, messageId - 1);
  const card = answer?.event === 'answered' && room.cards.find(({ id }) => id === answer.about);
  // The questions that rooms raises in a job all hold an item. Any other is meant for a lead.
  if (!card || (QUESTIONS.includes(card.type) && card.blocks.length === 0)) return undefined;
  const workers = room.items.map(workerOf);
  return { passedOn: later.find(({ from, to }) => from === 'rooms' && workers.includes(to)) };
}
