// What follows when an item is blocked or finished, whichever verb did it.

import { refuse } from '../base/errors.ts';
import { shorten } from '../base/text.ts';
import type { Change } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import type { Verdicted } from '../merging/verdict.ts';
import { type Item, MERGE_AGAIN, workerOf } from '../room/item.ts';
import {
  acceptanceOf,
  addBullet,
  RESULT_LABELS,
  type Result,
  resultOf,
} from '../room/item-sections.ts';
import { titleForAgent } from '../room/record.ts';
import { willReviewAgain } from '../room/review-items.ts';
import type { Room } from '../room/room.ts';

export function blockItem(change: Change, item: Item, need: string): void {
  item.doc.setField('state', 'blocked');
  addBullet(item.doc, 'Needs', need);
  change.log(item, 'set state=blocked');
}

export function announceBlocked(change: Change, { id }: Item, need: string): void {
  const text = `${id} is blocked: ${need}`;
  change.announce({ to: 'lead', kind: 'question', text, about: id, event: 'blocked' });
}

export function announceFinished(
  change: Change,
  room: Room,
  item: Item,
  state: 'review' | 'done',
  verdict?: Verdicted,
): void {
  const result = resultOf(item.doc);
  const lines = RESULT_LABELS.flatMap((label) => {
    const value = result[label.toLowerCase() as keyof Result];
    if (label === 'Next' && verdict?.forLead) return [];
    return value ? `${label}: ${shorten(value, 1000)}` : [];
  });
  const heading = `${item.id} is ${state === 'done' ? 'done' : 'ready for review'}: ${titleForAgent(item)}`;
  const text = [heading, ...lines, verdict?.summary, verdict?.forLead].filter(Boolean).join('\n');
  // A resolved conflict is merged by rooms, and the lead hears of that. Unmet lines need its look.
  if (item.doc.field(MERGE_AGAIN) && acceptanceOf(item.doc).some(({ ticked }) => !ticked)) {
    item.doc.setField(MERGE_AGAIN, '');
  }
  // The combined work is judged again only once it is merged, which may be the lead's to do.
  const goesToReviewer = room.items.some((it) => willReviewAgain(it) && it.reviews === item.id);
  const isAutomatic = verdict?.isQuiet ?? (goesToReviewer || item.doc.field(MERGE_AGAIN) !== '');
  const quiet = isAutomatic || undefined;
  change.announce({ to: 'lead', kind: 'status', text, about: item.id, event: 'finished', quiet });
}

export function requireOwnItem({ actor }: Context, room: string, item: Item): void {
  if (!('role' in actor) || actor.role !== 'worker') return;
  if (actor.room === room && actor.member === workerOf(item)) return;
  refuse(`${item.id} is not your item. Say what you found with \`rooms tell\`.`, 'forbidden');
}
