// The rules for an item that reviews another, or the room's combined work.
import { reaches } from './graph.ts';
import { type Item, isOpen } from './item.ts';
import { itemIn, type Room } from './room.ts';

/** On a review item: the commit that its worktree was given. */
export const REVIEWED_COMMIT = 'reviewed_commit';

/** On a finished review item, which rooms reopens when the work is handed in again. */
export const REVIEW_AGAIN = 'review_again';

export function isHandedIn({ state }: Item): boolean {
  return state === 'review' || state === 'done';
}

/** The item that it names or, for the combined work, all that build and do not wait for it. */
export function judgedBy(room: Room, review: Item): Item[] {
  if (!review.isReview) return [];
  if (review.reviews) return [itemIn(room, review.reviews) ?? []].flat();
  return room.items.filter(
    ({ id, state, isReview, isResearch }) =>
      !isReview && !isResearch && state !== 'dropped' && !reaches(room, id, review.id),
  );
}

/** The ids of the items that are not yet there to be judged. */
export function awaitedBy(room: Room, review: Item): string[] {
  const { reviews } = review;
  if (reviews) return judgedBy(room, review).some(isHandedIn) ? [] : [reviews];
  // An item that never started was done by hand, and has nothing to merge.
  return judgedBy(room, review)
    .filter((item) => isOpen(item) || (item.started && !item.merged))
    .map(({ id }) => id);
}

export function willReviewAgain(item: Item): boolean {
  return item.isReview && isHandedIn(item) && item.doc.field(REVIEW_AGAIN) !== '';
}

export function isDueToReviewAgain(room: Room, item: Item): boolean {
  return willReviewAgain(item) && awaitedBy(room, item).length === 0;
}

/** A reviewer that rooms reopens by itself looks at this item next, so the lead can sleep on. */
export function awaitsNextPass(room: Room, { id }: Item): boolean {
  return room.items
    .filter(willReviewAgain)
    .some((review) => judgedBy(room, review).some((item) => item.id === id));
}
