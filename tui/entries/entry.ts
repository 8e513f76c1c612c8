// What a row of a list stands for. Keys act on the selected entry, and the detail pane shows it.
import type { CardStage } from '../../src/describe/card.ts';
import type { Message } from '../../src/messages/message.ts';
import type { Session } from '../../src/room/activity.ts';
import type { InboxCard } from '../../src/room/inbox.ts';
import type { Item } from '../../src/room/item.ts';
import type { Prd, Refinement } from '../../src/room/prd.ts';
import type { OtherSession } from '../../src/sessions/others.ts';
import type { RoomDigest } from '../../src/snapshot/digest.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';

type Subjects = {
  heading: { text: string };
  /** The lead's note or a pull request, under its room's row. Like a heading, it cannot be selected. */
  note: { text: string };
  all: object;
  room: { view: RoomView };
  card: { view: RoomView; card: InboxCard; stage: CardStage };
  alarm: { view: RoomView };
  lost: { sessions: Session[] };
  digest: { since: Date; now: Date; rooms: RoomDigest[] };
  item: { view: RoomView; item: Item };
  document: { view: RoomView; record: Prd | Refinement };
  session: { view: RoomView; session: Session };
  other: { other: OtherSession };
  /** What one member has written to the owner and the owner has not read. `message` is the latest. */
  reply: { view: RoomView; message: Message; thread: Message[] };
  message: { view: RoomView; message: Message; thread: Message[] };
};

export type EntryKind = keyof Subjects;

/** `key` stays the same for as long as the entry stands for the same thing. */
export type Entry<Kind extends EntryKind = EntryKind> = {
  [Each in Kind]: { kind: Each; key: string } & Subjects[Each];
}[Kind];

export function isSelectable(entry: Entry | undefined): boolean {
  return entry !== undefined && entry.kind !== 'heading' && entry.kind !== 'note';
}

export function viewIn(entry: Entry | undefined): RoomView | undefined {
  return entry && 'view' in entry ? entry.view : undefined;
}

/** Entries under a heading, or nothing when there are none. */
export function section(text: string, entries: Entry[]): Entry[] {
  const [first] = entries;
  return first ? [{ kind: 'heading', key: `before ${first.key}`, text }, ...entries] : [];
}

export function keyOf(room: string, id: string | number): string {
  return `${room}/${id}`;
}
