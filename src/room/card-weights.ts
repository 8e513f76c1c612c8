// How much open work waits on each card. Walking the items once for each card is too slow in a large
// room, so one walk serves 32 cards, each of them a bit in a mask.
import { type Card, isUndecided } from './card.ts';
import { dependentsOf, wavesOf } from './graph.ts';
import { isOpen } from './item.ts';
import type { Room } from './room.ts';

export type Weight = { items: number; hours: number };

type Node = { hours: number; dependents: Node[]; mask: number; isQueued: boolean };

const CARDS_PER_WALK = 32;

const weightsByRoom = new WeakMap<Room, Map<Card, Weight>>();

/** The open items that wait on an undecided card, directly or not, and the sum of their caps. */
export function weightOf(room: Room, card: Card): Weight {
  const weights = weightsByRoom.get(room) ?? weigh(room);
  weightsByRoom.set(room, weights);
  const { items = 0, hours = 0 } = weights.get(card) ?? {};
  return { items, hours: Math.round(hours * 1000) / 1000 };
}

function weigh(room: Room): Map<Card, Weight> {
  const cards = room.cards.filter((card) => isUndecided(card) && card.blocks.length > 0);
  const weights = new Map(cards.map((card) => [card, { items: 0, hours: 0 }]));
  if (cards.length === 0) return weights;
  const nodes = graphOf(room);
  const inOrder = [...nodes.values()];
  for (let first = 0; first < cards.length; first += CARDS_PER_WALK) {
    const batch = cards.slice(first, first + CARDS_PER_WALK);
    for (const node of inOrder) node.mask = 0;
    batch.forEach(({ blocks }, bit) => {
      for (const node of blocks.map((id) => nodes.get(id))) if (node) node.mask |= 1 << bit;
    });
    spread(inOrder);
    const totals = [...totalsByMask(inOrder)];
    batch.forEach((card, bit) => {
      const held = totals.filter(([mask]) => mask & (1 << bit)).map(([, total]) => total);
      weights.set(card, held.reduce(sum, { items: 0, hours: 0 }));
    });
  }
  return weights;
}

/** The open items, each before those that wait on it unless they are in a cycle. */
function graphOf(room: Room): Map<string, Node> {
  const open = wavesOf(room).flat().filter(isOpen);
  const nodes = new Map<string, Node>(
    open.map(({ id, capHours = 1 }) => [
      id,
      { hours: capHours, dependents: [], mask: 0, isQueued: false },
    ]),
  );
  for (const [id, node] of nodes) {
    node.dependents = dependentsOf(room, id).flatMap((item) => nodes.get(item.id) ?? []);
  }
  return nodes;
}

/** Passes each mask on to what waits. A node is visited again only when its mask has grown. */
function spread(inOrder: Node[]): void {
  const queue = [...inOrder];
  for (const node of queue) node.isQueued = true;
  for (const node of queue) {
    node.isQueued = false;
    for (const dependent of node.dependents) {
      if ((dependent.mask | node.mask) === dependent.mask) continue;
      dependent.mask |= node.mask;
      if (!dependent.isQueued) queue.push(dependent);
      dependent.isQueued = true;
    }
  }
}

function totalsByMask(nodes: Node[]): Map<number, Weight> {
  const totals = new Map<number, Weight>();
  for (const { mask, hours } of nodes) {
    const total = totals.get(mask) ?? { items: 0, hours: 0 };
    if (total.items === 0) totals.set(mask, total);
    total.items += 1;
    total.hours += hours;
  }
  return totals;
}

function sum(a: Weight, b: Weight): Weight {
  return { items: a.items + b.items, hours: a.hours + b.hours };
}
