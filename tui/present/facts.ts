// Ages, times and costs, shared by rows and their detail.
import { HOUR, MINUTE, span } from '../../src/base/time.ts';
import type { Phrase } from '../../src/describe/phrase.ts';
import { sessionOf } from '../../src/describe/session.ts';
import { type Item, isOpen, workerOf } from '../../src/room/item.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { Entry } from '../entries/entry.ts';
import { faint, type Line, line, toned } from '../text/line.ts';

export function drawn(phrase: Phrase | undefined): Line {
  return line(phrase && toned(phrase.tone, phrase.text));
}

export function cardAge({ card }: Entry<'card'>): string {
  return age(card.waiting_min * MINUTE);
}

/** In one unit: `now`, `12m`, `2h`. */
export function age(milliseconds: number): string {
  return milliseconds < MINUTE ? 'now' : (span(milliseconds).split(' ')[0] ?? '');
}

/** `25m/2h` while it runs, and `cap 2h` before that. */
export function itemTime(view: RoomView, item: Item): Line {
  const cap = item.capHours && item.capHours * HOUR;
  if (item.state !== 'doing' || !item.started)
    return line(cap && isOpen(item) ? faint(`cap ${span(cap).replace(' ', '')}`) : '');
  const limited = sessionOf(view, workerOf(item))?.limitedMs ?? 0;
  const taken = view.now.getTime() - item.started.getTime() - limited;
  const text = [taken, ...(cap ? [cap] : [])].map((it) => span(it).replace(' ', '')).join('/');
  return line(toned(cap && taken > cap ? 'bad' : undefined, text));
}

export function roomCost(view: RoomView): number {
  const unstaffed = view.room.items.filter((item) => !sessionOf(view, workerOf(item)));
  return [...view.activity.sessions, ...unstaffed].reduce((sum, it) => sum + (it.costUsd ?? 0), 0);
}

export function itemCost(view: RoomView, item: Item): number | undefined {
  return sessionOf(view, workerOf(item))?.costUsd ?? item.costUsd;
}

export function unreadTag({ unread }: RoomView, member: string): Line {
  const { length } = unread.filter(({ from }) => from === member);
  return line(length > 0 && toned('accent', `${length} unread`));
}

/** The owner's own time of day, or the date once it is another day. */
export function localTime(at: string, now: Date): string {
  const time = new Date(at);
  if (Number.isNaN(time.getTime())) return '';
  const [, month, day] = time.toDateString().split(' ');
  const isToday = time.toDateString() === now.toDateString();
  return isToday ? time.toTimeString().slice(0, 5) : `${day}${month}`;
}
