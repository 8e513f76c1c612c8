// Work that is finished but has not reached the owner's branch, and the step that each part awaits.

import { compareIds } from '../record/layout.ts';
import type { Activity } from './activity.ts';
import type { Card } from './card.ts';
import { type Item, isOpen, workerOf } from './item.ts';
import { stageOf } from './landing.ts';
import { holdFinder } from './plan.ts';
import { willReviewAgain } from './review-items.ts';
import type { Room } from './room.ts';

export type NextStep = {
  item: Item;
  step: 'review' | 'merge' | 'land';
  /** Rooms takes the step by itself: in a job, or once a conflict is resolved. */
  isAutomatic: boolean;
  /** Landing now would leave out items that are still open or unmerged. */
  isEarly: boolean;
  command: string;
};

/** On an item that went back after it was merged: the last land card, which held its old work. */
export const REWORKED_AFTER = 'reworked_after';

/** On a job's item, and on the card about it, while the gate fails without that item. */
export const RED_BASE = 'red_base';

export function waitingForBase(room: Room): Item[] {
  if (!hasNoLead(room)) return [];
  return room.items.filter(
    ({ state, doc }) => (state === 'review' || state === 'done') && doc.field(RED_BASE) !== '',
  );
}

/** A room that `rooms do` made, and that nobody has taken the lead of. */
export function hasNoLead({ brief }: Room): boolean {
  return brief.leadless && brief.leadSession === '';
}

export function isDueToMergeAgain({ state, merged, mergesAgain }: Item): boolean {
  return (state === 'done' || state === 'review') && !merged && mergesAgain;
}

/** An item that is held, or that an open item is reviewing, waits for that and has no step. */
export function nextStepsOf(room: Room, activity: Activity): NextStep[] {
  if (room.brief.closed) return [];
  const holdOn = holdFinder(room);
  const reviewers = room.items.filter((it) => it.isReview && (isOpen(it) || willReviewAgain(it)));
  const beingReviewed = new Set(reviewers.map(({ reviews }) => reviews));
  const isAllBeingReviewed = reviewers.some(({ reviews }) => !reviews);
  const heldByBase = waitingForBase(room);
  const staffed = new Set(activity.sessions.map(({ member }) => member));
  const unmerged = new Map(activity.unmerged?.map(({ id, merged }) => [id, merged]));
  const landCards = room.cards.filter(
    (card) =>
      card.type === 'land' &&
      card.status !== 'superseded' &&
      !['returned', 'lapsed'].includes(stageOf(card) ?? ''),
  );

  function stepOf(item: Item): NextStep['step'] | undefined {
    if (item.state !== 'review' && item.state !== 'done') return undefined;
    if (item.merged) return stepAfterMerge(item);
    if (beingReviewed.has(item.id) || holdOn(item)) return undefined;
    if (awaitsMerge(item)) return 'merge';
    return item.state === 'review' ? 'review' : undefined;
  }

  function stepAfterMerge(item: Item): NextStep['step'] | undefined {
    if (hasUnmergedWork(item)) return 'merge';
    return isAllBeingReviewed || landCards.some((card) => proposes(card, item))
      ? undefined
      : 'land';
  }

  /** A scan from before the item's last merge says nothing of it. */
  function hasUnmergedWork({ id, state, merged }: Item): boolean {
    return state === 'done' && unmerged.get(id) === merged;
  }

  function awaitsMerge(item: Item): boolean {
    if (isDueToMergeAgain(item) || hasUnmergedWork(item)) return true;
    // An item that was done by hand has no branch.
    const isAccepted = item.state === 'done' ? staffed.has(workerOf(item)) : hasNoLead(room);
    return isAccepted && builds(room, item);
  }

  const isMoreToCome = room.items.some((item) => isOpen(item) || stepOf(item) === 'merge');
  return room.items.flatMap((item) => {
    const step = stepOf(item);
    if (!step || heldByBase.includes(item)) return [];
    const isByHand = step === 'review' || (step === 'merge' && item.merged !== '');
    const isAutomatic = !isByHand && (hasNoLead(room) || isDueToMergeAgain(item));
    const address = `${room.name} ${item.id}`;
    const commands = {
      review: builds(room, item) ? `rooms merge ${address}` : `rooms review ${address} --accept`,
      merge: `rooms merge ${address}`,
      land: `rooms land ${room.name}`,
    };
    const isEarly = step === 'land' && isMoreToCome;
    return { item, step, isAutomatic, isEarly, command: commands[step] };
  });
}

export function builds({ brief }: Room, { isResearch, isReview }: Item): boolean {
  return !isResearch && !isReview && brief.repos.length > 0;
}

export function proposes({ id, doc }: Card, item: Item): boolean {
  const outdated = item.doc.field(REWORKED_AFTER);
  if (outdated && compareIds(id, outdated) <= 0) return false;
  // A card does not list an item that changed nothing, whose commit is the base's own.
  return doc.list('items').includes(item.id) || doc.field('base_commit') === item.merged;
}

const STANDING = {
  review: 'to review',
  merge: 'to merge',
  land: 'merged, with no land card',
};

/** `to merge → rooms merge shop T01` */
export function describeStep({ step, isAutomatic, isEarly, command }: NextStep): string {
  if (isEarly && !isAutomatic) return `merged → once the rest is in, ${command}`;
  return `${STANDING[step]} → ${isAutomatic ? `by itself, or now with ${command}` : command}`;
}
