import { mergeAgain } from '../merging/merge-again.ts';
import { hasNoLead, isDueToMergeAgain, nextStepsOf } from '../room/next-steps.ts';
import { isActive } from '../room/room.ts';
import type { RoomDuty } from './duty.ts';

export const mergeAgainDuty: RoomDuty = {
  name: 'merging a resolved conflict',
  async run({ context, view: { room, activity } }) {
    // A job's own duty merges all of its work.
    if (!isActive(room) || hasNoLead(room)) return undefined;
    for (const { item } of nextStepsOf(room, activity)) {
      if (isDueToMergeAgain(item)) await mergeAgain(context, room.name, item.id);
    }
    return undefined;
  },
};
