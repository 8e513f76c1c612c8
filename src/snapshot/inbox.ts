import { type Card, isGoingAhead, needsOwner, waitsOnLead } from '../room/card.ts';
import { byRank, editCard, type InboxCard, inboxCard, promptCard } from '../room/inbox.ts';
import { isActive } from '../room/room.ts';
import type { Remedy } from '../room/status.ts';
import type { RoomView } from './snapshot.ts';

export type Alarm = { room: string; room_title: string; sentence: string; remedy?: Remedy };

export type Inbox = {
  /** Prompts and cards that wait for the owner, in rank order. */
  cards: InboxCard[];
  /** Calls that apply unless stopped, soonest first. */
  goingAhead: InboxCard[];
  /** Calls that would go ahead if their room were not paused. */
  pausedCalls: InboxCard[];
  /** Cards on which the owner asked a question and the lead has not replied. */
  waitingOnTeam: InboxCard[];
  /** Stuck rooms. */
  alarms: Alarm[];
};

/** Each room's part of the inbox. Any change to a room replaces its view, so this never goes stale. */
const inboxes = new WeakMap<RoomView, Inbox>();

export function inboxOf(views: readonly RoomView[]): Inbox {
  const parts = views.map((view) => {
    const inbox = inboxes.get(view) ?? roomInbox(view);
    inboxes.set(view, inbox);
    return inbox;
  });
  return {
    cards: parts.flatMap((part) => part.cards).sort(byRank),
    goingAhead: parts
      .flatMap((part) => part.goingAhead)
      .sort((a, b) => Date.parse(a.due_at ?? '') - Date.parse(b.due_at ?? '')),
    pausedCalls: parts.flatMap((part) => part.pausedCalls),
    waitingOnTeam: parts.flatMap((part) => part.waitingOnTeam),
    alarms: parts.flatMap((part) => part.alarms),
  };
}

function roomInbox({ room, activity, status, sentence, remedy, now }: RoomView): Inbox {
  const cardsThat = (test: (card: Card) => boolean) =>
    room.cards.filter(test).map((card) => inboxCard(room, card, now));
  const prompts = activity.prompts.map((prompt) => promptCard(room, prompt, now));
  const alarm = { room: room.name, room_title: room.title, sentence, remedy };
  return {
    cards: [
      ...prompts,
      ...room.edited.map((hold) => editCard(room, hold, now)),
      ...cardsThat((card) => needsOwner(card) && !card.edit),
    ],
    goingAhead: isActive(room) ? cardsThat(isGoingAhead) : [],
    pausedCalls: room.brief.paused && !room.brief.closed ? cardsThat(isGoingAhead) : [],
    waitingOnTeam: cardsThat((card) => card.isOwners && waitsOnLead(card)),
    alarms: status === 'stuck' ? [alarm] : [],
  };
}
