// Reversible calls: going ahead when due, and giving the owner more time.

import { clock, DAY, MINUTE, stamp } from '../base/time.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Card, choicesOf, isGoingAhead } from '../room/card.ts';
import { addAnswer } from '../room/card-sections.ts';
import { timeIn } from '../room/record.ts';
import { isActive } from '../room/room.ts';

/** The owner always has at least this long to stop a call. */
export const SHORTEST_WAIT_MS: number = 30 * MINUTE;

export function applyDefault(context: Context, room: string, id: string): Promise<void> {
  return changeRoom(context, room, async (change) => {
    if (!isActive(await change.room())) return;
    const card = await change.card(id);
    if (!isGoingAhead(card) || card.due > change.at) return;
    const { defaultKey: choice, title } = card;
    const label = choicesOf(card).find(({ key }) => key === choice)?.label ?? '';
    card.doc.setField('status', 'final');
    addAnswer(card.doc, { choice, by: 'default', at: clock(change.at) });
    change.save(card);
    const text = `${id} went ahead with its default: ${choice}) ${label}\nCard: ${title}`;
    change.announce({
      to: 'lead',
      kind: 'decision',
      text,
      about: id,
      event: 'defaulted',
      card: { title, choice },
    });
  });
}

export function grantMoreTime(context: Context, room: string, id: string): Promise<void> {
  return changeRoom(context, room, async (change) => extendWait(change, await change.card(id)));
}

/** Moves a call's due time, if need be, so that the owner has the shortest wait from now. */
export function extendWait(change: Change, card: Card): void {
  const earliest = new Date(change.at.getTime() + SHORTEST_WAIT_MS);
  if (card.status !== 'provisional' || !card.due || card.due >= earliest || card.edit) return;
  card.doc.setField('due', stamp(earliest));
  change.save(card);
}

/** The wait that a call was given, if its due time came from a clock that was ahead. */
export function waitSetByFastClock(
  { doc, opened, due }: Card & { due: Date },
  now: Date,
): number | undefined {
  // A day's margin leaves alone a time that someone typed in their own zone.
  const setAt = [opened, timeIn(doc, 'updated')].find(
    (time) => time && time.getTime() > now.getTime() + DAY,
  );
  return setAt && due > setAt ? due.getTime() - setAt.getTime() : undefined;
}

/** Starts such a call's wait again from now. */
export function correctDueTime(context: Context, room: string, id: string): Promise<void> {
  return changeRoom(context, room, async (change) => {
    const card = await change.card(id);
    const wait = isGoingAhead(card) && waitSetByFastClock(card, change.at);
    if (!wait) return;
    const due = new Date(change.at.getTime() + Math.max(wait, SHORTEST_WAIT_MS));
    card.doc.setField('due', stamp(due));
    if (card.opened && card.opened > change.at) card.doc.setField('opened', stamp(change.at));
    change.save(card);
  });
}
