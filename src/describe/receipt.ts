import type { Home } from '../record/home.ts';
import type { Card } from '../room/card.ts';
import { describeStage, type LandingStage, stageOf } from '../room/landing.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { whyUnheard } from '../sessions/unheard.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { shortCommit } from '../workspace/refs.ts';
import { sessionOf } from './session.ts';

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
