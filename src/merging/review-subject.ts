// What a review is saved under: an item, or all that a room lands in one repo.
import type { Item } from '../room/item.ts';
import { shortHash } from '../room/record.ts';
import type { Room } from '../room/room.ts';
import { wasAccepted } from './land-card.ts';

export function subjectOf(item: Item | undefined, repo: string): string {
  return item?.id.toLowerCase() ?? `land-${shortHash(repo)}`;
}

export function landingsOf(room: Room, subject: string): number {
  return room.cards
    .filter((card) => card.type === 'land' && wasAccepted(card))
    .filter(
      ({ doc }) =>
        subjectOf(undefined, doc.field('repo')) === subject ||
        doc.list('items').includes(subject.toUpperCase()),
    ).length;
}
