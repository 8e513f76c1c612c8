// Which items can start, and what each of the others waits for.

import { listed } from '../base/text.ts';
import { type Card, hasDefault, isUndecided } from './card.ts';
import { type Item, isOpen } from './item.ts';
import { awaitedBy } from './review-items.ts';
import { isBuildLocked, itemIn, type Room } from './room.ts';

export type Plan = {
  /** Nothing in the plan comes before them. Held items are among these. */
  ready: Item[];
  /** Why a ready item may not start yet, by id: `D02`, `the lock db, which T01 has`. */
  holds: Map<string, string>;
  /** Ready and not held. */
  startable: Item[];
};

export function planOf(room: Room): Plan {
  const ready = room.items.filter((item) => isReady(room, item));
  const holds = new Map<string, string>();
  const holdOn = holdFinder(room);
  for (const item of ready) {
    const hold = holdOn(item);
    if (hold) holds.set(item.id, hold);
  }
  return { ready, holds, startable: ready.filter(({ id }) => !holds.has(id)) };
}

function isReady(room: Room, item: Item): boolean {
  return item.state === 'todo' && item.agent === '' && waitsFor(room, item).length === 0;
}

/** The ids that must come first: `PRD`, unfinished dependencies, the work that it reviews. */
export function waitsFor(room: Room, item: Item): string[] {
  const unfinished = item.dependsOn.filter((id) => {
    const dependency = itemIn(room, id);
    return !dependency || isOpen(dependency);
  });
  for (const id of awaitedBy(room, item)) if (!unfinished.includes(id)) unfinished.push(id);
  return isBuildLocked(room) && !item.isResearch ? ['PRD', ...unfinished] : unfinished;
}

/** The items that it `blocks` wait for it. A call that is going ahead holds nothing. */
export function holdsWork(card: Card): boolean {
  return card.isOwners && isUndecided(card) && !hasDefault(card);
}

/** Indexes the room once, and gives a function that names what holds an item, if anything. */
export function holdFinder(room: Room): (item: Item) => string | undefined {
  const cardsByItem = new Map<string, string[]>();
  for (const card of room.cards) {
    if (!holdsWork(card)) continue;
    for (const id of card.blocks) {
      const cards = cardsByItem.get(id) ?? [];
      cards.push(card.id);
      cardsByItem.set(id, cards);
    }
  }
  const lockHolders = new Map<string, string>();
  for (const item of room.items) {
    if (item.state !== 'doing') continue;
    for (const lock of item.locks) lockHolders.set(lock.toLowerCase(), item.id);
  }
  return (item) => {
    const cards = cardsByItem.get(item.id);
    if (cards) return listed(cards);
    if (item.waiting) return item.waiting;
    const holderOf = (lock: string) => lockHolders.get(lock.toLowerCase()) ?? item.id;
    const taken = item.locks.find((lock) => holderOf(lock) !== item.id);
    return taken && `the lock ${taken}, which ${holderOf(taken)} has`;
  };
}
