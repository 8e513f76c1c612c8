import { applyTurnCap, hasStoppedSeats } from '../seats/turn-cap.ts';
import type { Duty } from './duty.ts';
import { wakeDuty } from './wake.ts';

/** The word that lets seats go on need not be addressed to any of them, so no hook sees it. */
const releaseDuty: Duty = {
  name: 'letting seats go on',
  async run({ context, snapshot }) {
    for (const { room } of snapshot.rooms) {
      if (hasStoppedSeats(context.home, room.name)) await applyTurnCap(context, room.name);
    }
    return undefined;
  },
};

export function talkDuties(): Duty[] {
  return [releaseDuty, wakeDuty()];
}
