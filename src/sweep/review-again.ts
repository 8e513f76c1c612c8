import { reviewAgain } from '../merging/review-again.ts';
import { isDueToReviewAgain } from '../room/review-items.ts';
import { isActive } from '../room/room.ts';
import type { RoomDuty } from './duty.ts';

export const reviewAgainDuty: RoomDuty = {
  name: "starting a review's next pass",
  async run({ context, view: { room } }) {
    if (!isActive(room)) return undefined;
    for (const item of room.items) {
      if (isDueToReviewAgain(room, item)) await reviewAgain(context, room.name, item.id);
    }
    return undefined;
  },
};
