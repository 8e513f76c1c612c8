import { landInTurn } from '../merging/landing-line.ts';
import { callOffIfClosed, cardsAwaitingLanding } from '../merging/standing-yes.ts';
import { landingsInLine, stageOf } from '../room/landing.ts';
import type { RoomDuty } from './duty.ts';

/** Nothing tells rooms when the owner has moved a file out of a landing's way. */
const RETRY_MS = 30_000;

/** Lands what has the owner's yes, so that they need not stay. */
export function landingDuty(): RoomDuty {
  let triedAt = 0;
  return {
    name: 'landing approved work',
    async run({ context, view: { room } }) {
      // An edit by hand may have closed it.
      if (room.brief.closed && cardsAwaitingLanding(context, room).length > 0) {
        await callOffIfClosed(context, room.name);
      }
      const cards = landingsInLine(room);
      if (cards.length === 0) return undefined;
      if (cards.some((card) => stageOf(card) === 'queued') || Date.now() - triedAt >= RETRY_MS) {
        await landInTurn(context, room.name);
        triedAt = Date.now();
      }
      return { waiting: true };
    },
  };
}
