import { applyTurnCap, hasStoppedSeats } from '../seats/turn-cap.ts';
import type { RoomDuty } from './duty.ts';

/** Lifts the turn cap. No hook can, since the message that lifts it need not go to any seat. */
export const seatsDuty: RoomDuty = {
  name: 'letting seats go on',
  async run({ context, view: { room } }) {
    if (hasStoppedSeats(context.home, room.name)) await applyTurnCap(context, room.name);
    return undefined;
  },
};
