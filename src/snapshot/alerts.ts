// What deserves a notification. The sweeper and the dashboard each keep a memory of their own.

import { shorten } from '../base/text.ts';
import { MINUTE, span } from '../base/time.ts';
import type { Message } from '../messages/message.ts';
import type { InboxCard } from '../room/inbox.ts';
import { timeIn } from '../room/record.ts';
import type { Notified } from '../state/files/home.ts';
import { inboxOf } from './inbox.ts';
import type { RoomView, Snapshot } from './snapshot.ts';

const STUCK_FOR_MS = MINUTE;
/** The owner may be in the chat, about to answer. */
const QUESTION_FOR_MS = MINUTE;
const DEFAULT_WARNING_MS = 5 * MINUTE;

/** Things that have gone are remembered for a while, in case they only flickered. */
const GONE_KEPT = 200;

export type Alert = {
  kind: 'card' | 'prompt' | 'stuck' | 'finished' | 'default_soon' | 'message' | 'review';
  room: string;
  /** The card that it is about. */
  id?: string;
  /** One printable line each. */
  title: string;
  body: string;
  urgent: boolean;
};

export type AlertMemory = Notified['memory'];

export type AlertStep = {
  alerts: Alert[];
  memory: AlertMemory;
  /** When the clock alone will bring the next one. */
  nextAt?: Date;
};

/** Something that is true now. One without an `alert` is remembered, and notifies nobody. */
type Condition = { key: string; began: number; tellAt?: number; alert?: Alert };

/** A memory to start from, in which whatever began before a time counts as told. */
export function firstMemory(snapshot: Snapshot, before?: Date): AlertMemory {
  const stuckSince = stuckTimes(snapshot, {}, snapshot.now);
  const told = conditionsIn(snapshot, stuckSince)
    .filter(({ began }) => !before || began < before.getTime())
    .map(({ key }) => key);
  return { told, stuckSince };
}

/** The alerts that are due and have not been told, and the memory to pass next time. */
export function nextAlerts(snapshot: Snapshot, memory: AlertMemory, now: Date): AlertStep {
  const stuckSince = stuckTimes(snapshot, memory.stuckSince, now);
  const conditions = conditionsIn(snapshot, stuckSince);
  const told = new Set(memory.told);
  const untold = conditions.filter(({ key }) => !told.has(key));
  const due = untold.filter(({ tellAt = 0 }) => tellAt <= now.getTime());
  const later = untold.map(({ tellAt = 0 }) => tellAt).filter((time) => time > now.getTime());

  const present = new Set(conditions.map(({ key }) => key));
  const forgotten = new Set(memory.told.filter((key) => !present.has(key)).slice(0, -GONE_KEPT));
  const kept = memory.told.filter((key) => !forgotten.has(key));
  return {
    alerts: due.flatMap(({ alert }) => alert ?? []),
    memory: { told: [...kept, ...due.map(({ key }) => key)], stuckSince },
    nextAt: later.length > 0 ? new Date(Math.min(...later)) : undefined,
  };
}

function stuckTimes({ rooms }: Snapshot, earlier: AlertMemory['stuckSince'], now: Date) {
  const known = new Map(Object.entries(earlier));
  const stuck = rooms.filter(({ status }) => status === 'stuck').map(({ room }) => room.name);
  return Object.fromEntries(stuck.map((name) => [name, known.get(name) ?? now.getTime()]));
}

function conditionsIn(
  { rooms, now }: Snapshot,
  stuckSince: AlertMemory['stuckSince'],
): Condition[] {
  const { cards, goingAhead } = inboxOf(rooms);
  return [
    ...cards.map(cardCondition),
    // Remembered silently, so that a call that the owner stops does not alert them as a new card.
    ...goingAhead.map((card) => ({ ...cardCondition(card), alert: undefined })),
    ...goingAhead.map((card) => defaultCondition(card, now)),
    ...rooms.flatMap((view) => roomCondition(view, stuckSince) ?? []),
    ...rooms.flatMap((view) => reviewCondition(view) ?? []),
    ...rooms.flatMap(({ room, unread }) => unread.map((it) => messageCondition(room.name, it))),
  ];
}

/** A card is news again when the lead's reply brings it back. */
function cardCondition(card: InboxCard): Condition {
  const { room, id, kind, thread = [], pick, options } = card;
  const title = card.member ? `${card.member} ${card.title}` : card.title;
  const reply = thread.at(-1)?.text;
  const picked = options.find(({ key }) => key === pick?.key)?.label;
  const detail = reply ? `The lead replied: ${reply}` : picked && `The team's pick: ${picked}`;
  return {
    key: `card ${room} ${id} ${card.edited ?? thread.length}`,
    began: Date.parse(card.updated) || 0,
    alert: {
      kind: kind === 'prompt' ? 'prompt' : 'card',
      room,
      id,
      ...wording(title, `${room} ${id}`, card.urgent ?? detail ?? 'Waits for your answer.'),
      urgent: kind === 'prompt' || Boolean(card.urgent),
    },
  };
}

function defaultCondition(card: InboxCard, now: Date): Condition {
  const { room, id, options, default_key } = card;
  const due = Date.parse(card.due_at ?? '');
  const label = options.find(({ key }) => key === default_key)?.label ?? default_key;
  const left = span(Math.min(due - now.getTime(), DEFAULT_WARNING_MS));
  const words = wording(card.title, `${room} ${id}`, `Goes ahead in ${left} with: ${label}`);
  const tellAt = due - DEFAULT_WARNING_MS;
  const alert: Alert = { kind: 'default_soon', room, id, ...words, urgent: false };
  return { key: `default ${room} ${id} ${due}`, began: tellAt, tellAt, alert };
}

function roomCondition(
  view: RoomView,
  stuckSince: AlertMemory['stuckSince'],
): Condition | undefined {
  const { name: room, title, brief } = view.room;
  if (view.status === 'stuck') {
    const began = stuckSince[room] ?? 0;
    const words = wording(`${title} is stuck`, room, view.sentence);
    const alert: Alert = { kind: 'stuck', room, ...words, urgent: true };
    return { key: `stuck ${room} ${began}`, began, tellAt: began + STUCK_FOR_MS, alert };
  }
  if (!brief.closed) return undefined;
  const began = brief.closed.at?.getTime() ?? 0;
  const words = wording(`${title} is finished`, room, brief.closed.outcome || 'Closed.');
  const alert: Alert = { kind: 'finished', room, ...words, urgent: false };
  return { key: `finished ${room} ${began}`, began, alert };
}

function messageCondition(room: string, { id, at, from, kind, text, re }: Message): Condition {
  const began = Date.parse(at) || 0;
  const who = from === 'lead' ? 'The lead' : from;
  const words = wording(`${who} ${kind === 'question' ? 'asks' : 'wrote to you'}`, room, text);
  const tellAt = kind === 'question' && re === undefined ? began + QUESTION_FOR_MS : undefined;
  const alert: Alert = { kind: 'message', room, ...words, urgent: false };
  return { key: `message ${room} ${id}`, began, tellAt, alert };
}

/** The lead gets a while to take up the work, as it does before a room is called stuck. */
function reviewCondition({ room, remedy, sentence }: RoomView): Condition | undefined {
  if (remedy?.kind !== 'review') return undefined;
  const items = room.items.filter(({ state }) => state === 'review');
  const began = Math.max(...items.map(({ doc }) => timeIn(doc, 'updated')?.getTime() ?? 0));
  const words = wording(`${room.title} has work to review`, room.name, sentence);
  const alert: Alert = { kind: 'review', room: room.name, ...words, urgent: false };
  // A record's time is cut to the minute.
  return {
    key: `review ${room.name} ${began}`,
    began,
    tellAt: began + MINUTE + STUCK_FOR_MS,
    alert,
  };
}

function wording(title: string, where: string, detail: string): Pick<Alert, 'title' | 'body'> {
  return { title: shorten(title, 120), body: shorten(`${where} · ${detail}`, 300) };
}
