import { MINUTE } from '../base/time.ts';
import { applyDefault, grantMoreTime } from '../cards/defaults.ts';
import { type Card, isGoingAhead } from '../room/card.ts';
import { isActive } from '../room/room.ts';
import type { Duty } from './duty.ts';

/** Applies reversible calls when they fall due. */
export function defaultsDuty(): Duty {
  return {
    name: 'applying due defaults',
    async run({ context, snapshot, byHand, wokeUp }) {
      const now = context.now();
      const upcoming: number[] = [];
      for (const { room } of snapshot.rooms.filter((view) => isActive(view.room))) {
        for (const card of room.cards.filter(isGoingAhead)) {
          if (wokeUp && !byHand && wasSleptThrough(card, now)) {
            await grantMoreTime(context, room.name, card.id);
            upcoming.push(now.getTime() + MINUTE);
          } else if (card.due <= now) await applyDefault(context, room.name, card.id);
          else upcoming.push(card.due.getTime());
        }
      }
      return upcoming.length > 0 ? { nextAt: new Date(Math.min(...upcoming)) } : undefined;
    },
  };
}

/** Nobody was here to see it, and too little of its wait is left for the owner to stop it. */
function wasSleptThrough(card: Card & { due: Date }, now: Date): boolean {
  const age = now.getTime() - (card.opened?.getTime() ?? 0);
  return age > 5 * MINUTE && card.due.getTime() - now.getTime() < 5 * MINUTE;
}
