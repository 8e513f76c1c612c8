// The inbox as it is laid out. Updates never move the screen: a card that goes or changes
// keeps its place and size, and a new one waits at the end until the list is put in order.
import type { CardStage } from '../../../src/describe/card.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import type { InboxReply, ShownAlarm } from '../../api/shapes.ts';

export type Entry = { key: string; version: string } & (
  | { kind: 'alarm'; alarm: ShownAlarm }
  | { kind: CardStage; card: InboxCard }
);

export type Slot = {
  entry: Entry;
  /** Set when the entry has gone or changed since it was laid out. */
  staleness?: 'gone' | 'changed';
  /** It came after the list was put in order. */
  isLate?: boolean;
};

export function cardKey({ room, id }: { room: string; id: string }): string {
  return `${room}/${id}`;
}

export function entriesOf(inbox: InboxReply): Entry[] {
  const ofCards = (kind: CardStage, cards: InboxCard[]) =>
    cards.map((card): Entry => ({ kind, card, key: cardKey(card), version: card.version }));
  return [
    ...inbox.alarms.map((alarm): Entry => ({ kind: 'alarm', alarm, key: alarm.room, version: '' })),
    ...ofCards('open', inbox.cards),
    ...ofCards('going_ahead', inbox.going_ahead),
    ...ofCards('paused', inbox.paused_calls),
    ...ofCards('asked', inbox.waiting_on_team),
  ];
}

/** @param taken The keys of entries to show as they now are, because the owner asked. */
export function follow(slots: Slot[], entries: Entry[], taken: string[] = []): Slot[] {
  const unplaced = new Map(entries.map((entry) => [entry.key, entry]));
  const kept = slots.map(({ entry, isLate }): Slot => {
    const now = unplaced.get(entry.key);
    unplaced.delete(entry.key);
    if (!now) return { entry, staleness: 'gone' };
    if (taken.includes(now.key)) return { entry: now, isLate };
    if (now.version !== entry.version) return { entry, staleness: 'changed', isLate };
    // An alarm has no version, and new text could change its height.
    return { entry: now.kind === 'alarm' ? entry : now, isLate };
  });
  return [...kept, ...[...unplaced.values()].map((entry) => ({ entry, isLate: true }))];
}
