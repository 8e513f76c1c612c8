// Short phrases about cards, items and sessions, shared by their rows and their detail.
import { listed, plural } from '../../src/base/text.ts';
import { HOUR, MINUTE, span } from '../../src/base/time.ts';
import type { Session } from '../../src/room/activity.ts';
import { type Item, isOpen, workerOf } from '../../src/room/item.ts';
import { bulletsOf } from '../../src/room/item-sections.ts';
import { waitsFor } from '../../src/room/plan.ts';
import { itemIn } from '../../src/room/room.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { RunningGate } from '../../src/workspace/gate-progress.ts';
import type { Entry } from '../entries/entry.ts';
import { faint, type Line, line, toned } from '../text/line.ts';

export function cardTag({ card, stage, view }: Entry<'card'>): Line {
  if (card.member) return line(toned('warn', 'agent waits'));
  if (stage === 'going_ahead') {
    return line(toned('accent', `${card.default_key} in ${timeLeft(card.due_at, view.now)}`));
  }
  if (card.urgent) return line(toned('bad', 'urgent'));
  return line(card.holds.length > 0 && faint(`holds ${plural(card.holds.length, 'item')}`));
}

export function cardAge({ card }: Entry<'card'>): string {
  return age(card.waiting_min * MINUTE);
}

/** In one unit: `now`, `12m`, `2h`. */
export function age(milliseconds: number): string {
  return milliseconds < MINUTE ? 'now' : (span(milliseconds).split(' ')[0] ?? '');
}

export function timeLeft(due: string | undefined, now: Date): string {
  return span(Date.parse(due ?? '') - now.getTime());
}

export function sessionOf({ activity }: RoomView, member: string): Session | undefined {
  return activity.sessions.find((session) => session.member === member);
}

export function gateOf({ gates }: RoomView, member: string): RunningGate | undefined {
  return gates.find((gate) => gate.member.toLowerCase() === member.toLowerCase());
}

/** The one thing most worth knowing about an item, besides its state. */
export function itemTag(view: RoomView, item: Item): Line {
  if (gateOf(view, item.id)) return line(toned('accent', 'gate running'));
  const rivals = view.conflicts.flatMap(({ items }) =>
    items.includes(item.id) ? items.filter((id) => id !== item.id) : [],
  );
  if (rivals.length > 0) return line(toned('bad', `≠ conflicts ${listed(rivals)}`));
  if (item.merged) return line(faint('merged'));
  if (item.state === 'blocked') {
    return line(toned('bad', item.waiting || bulletsOf(item.doc, 'Needs').at(-1) || ''));
  }
  if (item.state !== 'todo') return [];
  const { queued, queuePlace } = sessionOf(view, workerOf(item)) ?? {};
  if (queued) return line(faint(queuePlace ? `queued #${queuePlace}` : 'queued'));
  const hold = view.plan.holds.get(item.id);
  if (hold) return line(toned('warn', `held by ${hold}`));
  const first = waitsFor(view.room, item);
  return line(first.length > 0 ? faint(`after ${first.join(' ')}`) : toned('accent', 'ready'));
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

export function itemCost(view: RoomView, item: Item): number | undefined {
  return sessionOf(view, workerOf(item))?.costUsd ?? item.costUsd;
}

/** Why a session is in its state, or else what it works on. */
export function sessionReason(view: RoomView, session: Session): Line {
  if (session.waitingFor) return line(toned('warn', session.waitingFor));
  if (session.unreachable) return line(toned('bad', session.unreachable));
  const gate = gateOf(view, session.member);
  if (gate) return line(toned('accent', `gate: ${gate.command}`));
  if (session.role === 'lead') return line(view.room.head?.phase || faint('leads the room'));
  return line(itemIn(view.room, session.member.toUpperCase())?.title ?? faint(session.role));
}

/** The owner's own time of day, or the date once it is another day. */
export function localTime(at: string, now: Date): string {
  const time = new Date(at);
  if (Number.isNaN(time.getTime())) return '';
  const [, month, day] = time.toDateString().split(' ');
  const isToday = time.toDateString() === now.toDateString();
  return isToday ? time.toTimeString().slice(0, 5) : `${day}${month}`;
}
