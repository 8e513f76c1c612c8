// What the routes reply. The page's script is checked against these too.
import type { ItemDescription } from '../../src/describe/item.ts';
import type { Phrase } from '../../src/describe/phrase.ts';
import type { LandingProgress } from '../../src/describe/receipt.ts';
import type { Message } from '../../src/messages/message.ts';
import type { Delivery, Receipt } from '../../src/messages/receipts.ts';
import type { Thread } from '../../src/messages/threads.ts';
import type { Session } from '../../src/room/activity.ts';
import type { InboxCard } from '../../src/room/inbox.ts';
import type { ItemState } from '../../src/room/item.ts';
import type { Quota } from '../../src/room/quota.ts';
import type { Status } from '../../src/room/status.ts';
import type { Alarm } from '../../src/snapshot/inbox.ts';
import type { RoomSummary } from '../../src/snapshot/summary.ts';
import type { ChangedFile } from '../../src/workspace/diff.ts';
import type { Markup } from './markup.ts';

/** `limited` may not answer the cards that are `owner_only`. */
export type Access = 'full' | 'limited' | 'read';

/** `down` is set when some of the room's members were shut down. */
export type ShownAlarm = Alarm & { down?: boolean };

/** A room with something for the owner that is on no card: a message, a question or a review. */
export type RoomNews = {
  room: string;
  room_title: string;
  /** How many messages to the owner are unread, and who wrote the last. */
  unread: number;
  from?: string;
  /** That message, or else the room's status. */
  text: string;
};

export type InboxReply = {
  now: string;
  count: number;
  pulse: Record<Status, number>;
  alarms: ShownAlarm[];
  cards: InboxCard[];
  going_ahead: InboxCard[];
  paused_calls: InboxCard[];
  waiting_on_team: InboxCard[];
  news: RoomNews[];
  notices: string[];
  quota?: Quota;
  access: Access;
};

export type RoomRow = RoomSummary & {
  progress: { done: number; total: number };
  /** The ids of items whose worker has stopped. */
  stalled: string[];
};
export type RoomsReply = {
  rooms_home: string;
  rooms: RoomRow[];
  /** How many rooms are archived, whether or not `rooms` has them. */
  archived: number;
};

export type ItemRow = ItemDescription & {
  id: string;
  title: string;
  state: ItemState;
  owner: string;
  depends_on: string[];
  /** Where it stands, in a few words: `waits for T01`. */
  standing: string;
};

export type SessionRow = Session & { label: Phrase; note: Phrase };

/** `unheard` says why it stays at `saved`. `landing` follows a yes that lands something. */
export type ShownReceipt = Receipt & { unheard?: string; landing?: LandingProgress };

/** The owner's own messages have their receipt's fields. */
export type ShownMessage = Message & { delivery?: Delivery; unheard?: string };

export type RoomReply = RoomRow & {
  paused: boolean;
  closed: boolean;
  /** A job, whose worker hears what is sent to the lead. */
  leadless: boolean;
  has_prd: boolean;
  phase: string;
  note: string;
  items: ItemRow[];
  /** Items whose files cannot be read. `warnings` says why. */
  unreadable: string[];
  plan: { ready: string[]; startable: string[]; holds: Record<string, string> };
  sessions: SessionRow[];
  /** The members who can be brought back. */
  absent: string[];
  threads: Thread<ShownMessage>[];
};

export type AnswerReply =
  { receipt_id: string; effect?: string } | { already: true; choice: string; by: string };

export type ReposReply = { repos: { path: string; name: string }[] };
export type JobReply = { room: string; id: string; effect: string };

export type DocumentReply = { title: string; body: Markup[] };
export type ScreenReply = { screen: string };

export type DiffFile = ChangedFile & {
  /** Absent when the diff was cut before this file. */
  change?: 'added' | 'deleted' | 'renamed' | 'changed';
  /** Its hunks. Empty when the file is binary or too long to show. */
  patch: string;
};

export type DiffReply = {
  summary: string;
  added: number;
  removed: number;
  files: DiffFile[];
  truncated: boolean;
  gate?: string;
  unverified: { id: string; text: string }[];
};
