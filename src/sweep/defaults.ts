import { MINUTE } from '../base/time.ts';
import {
  applyDefault,
  correctDueTime,
  grantMoreTime,
  waitSetByFastClock,
} from '../cards/defaults.ts';
import { type Card, isGoingAhead } from '../room/card.ts';
import { isActive } from '../room/room.ts';
import { lookAgainAt, type RoomDuty } from './duty.ts';

/** Applies reversible calls when they fall due. */
export const defaultsDuty: RoomDuty = {
  name: 'applying due defaults',
  async run({ context, view: { room }, byHand, wokeUp }) {
    if (!isActive(room)) return undefined;
    const now = context.now();
    const upcoming: number[] = [];
    for (const card of room.cards.filter(isGoingAhead)) {
      if (waitSetByFastClock(card, now)) {
        await correctDueTime(context, room.name, card.id);
        upcoming.push(now.getTime() + MINUTE);
      } else if (wokeUp && !byHand && wasSleptThrough(card, now)) {
        await grantMoreTime(context, room.name, card.id);
        upcoming.push(now.getTime() + MINUTE);
      } else if (card.due <= now) await applyDefault(context, room.name, card.id);
      else upcoming.push(card.due.getTime());
    }
    return lookAgainAt(upcoming);
  },
};

/** The card waited while no sweeper ran, and too little time is left for the owner to stop it. */
function wasSleptThrough(card: Card & { due: Date }, now: Date): boolean {
  const age = now.getTime() - (card.opened?.getTime() ?? 0);
  return age > 5 * MINUTE && card.due.getTime() - now.getTime() < 5 * MINUTE;
}
