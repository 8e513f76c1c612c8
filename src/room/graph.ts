// The items as a graph of dependencies. Nothing here recurses, since a chain may be long.
import { compareIds } from '../record/layout.ts';
import { type Item, isOpen } from './item.ts';
import { itemIn, type Room } from './room.ts';

export function prerequisitesOf(item: Item): string[] {
  const { dependsOn, reviews } = item;
  return reviews && !dependsOn.includes(reviews) ? [...dependsOn, reviews] : dependsOn;
}

const dependentsByRoom = new WeakMap<Room, Map<string, Item[]>>();

/** The items that name this one as a prerequisite. */
export function dependentsOf(room: Room, id: string): Item[] {
  let index = dependentsByRoom.get(room);
  if (!index) {
    index = new Map(room.items.map((item) => [item.id, []]));
    for (const item of room.items) {
      for (const prerequisite of prerequisitesOf(item)) index.get(prerequisite)?.push(item);
    }
    dependentsByRoom.set(room, index);
  }
  return index.get(id) ?? [];
}

/** The open items among these ids, and every open item that waits on one of them. */
export function withOpenDependents(room: Room, ids: Iterable<string>): Set<Item> {
  const found = new Set<Item>();
  const add = (item: Item | undefined) => item && isOpen(item) && found.add(item);
  for (const id of ids) add(itemIn(room, id));
  for (const item of found) dependentsOf(room, item.id).forEach(add);
  return found;
}

/** Items grouped so that each wave needs only earlier ones. Those behind a cycle come last. */
export function wavesOf(room: Room): Item[][] {
  const { waves, tangled } = untangle(room);
  return tangled.length > 0 ? [...waves, tangled] : waves;
}

/** One dependency cycle, as ids with the first repeated at the end, if there is any. */
export function cycleIn(room: Room): string[] | undefined {
  // Items nearly always wait on earlier ones alone, and that cannot make a cycle.
  const looksAhead = (item: Item) =>
    prerequisitesOf(item).some((id) => compareIds(id, item.id) >= 0);
  if (!room.items.some(looksAhead)) return undefined;
  const tangled = new Map(untangle(room).tangled.map((item) => [item.id, item]));
  const path = new Set<string>();
  let [id] = tangled.keys();
  while (id && !path.has(id)) {
    path.add(id);
    const item = tangled.get(id);
    id = item && prerequisitesOf(item).find((next) => tangled.has(next));
  }
  return id ? [...[...path].slice([...path].indexOf(id)), id] : undefined;
}

/** Whether `from` waits on `to`, directly or through other items. */
export function reaches(room: Room, from: string, to: string): boolean {
  const seen = new Set([from]);
  for (const id of seen) {
    const item = itemIn(room, id);
    for (const next of item ? prerequisitesOf(item) : []) seen.add(next);
  }
  return seen.has(to);
}

function untangle(room: Room): { waves: Item[][]; tangled: Item[] } {
  const unmet = new Map(
    room.items.map((item) => [item, prerequisitesOf(item).filter((id) => itemIn(room, id)).length]),
  );
  const waves: Item[][] = [];
  let wave = room.items.filter((item) => unmet.get(item) === 0);
  while (wave.length > 0) {
    waves.push(wave);
    const next: Item[] = [];
    for (const dependent of wave.flatMap((item) => dependentsOf(room, item.id))) {
      const left = (unmet.get(dependent) ?? 0) - 1;
      unmet.set(dependent, left);
      if (left === 0) next.push(dependent);
    }
    wave = next;
  }
  return { waves, tangled: room.items.filter((item) => unmet.get(item) !== 0) };
}
