// What the routes reply. The page's script is checked against these too.
import type { Message } from '../../src/messages/message.ts';
import type { Delivery } from '../../src/messages/receipts.ts';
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

export type InboxReply = {
  now: string;
  count: number;
  pulse: Record<Status, number>;
  alarms: Alarm[];
  cards: InboxCard[];
  going_ahead: InboxCard[];
  waiting_on_team: InboxCard[];
  notices: string[];
  quota?: Quota;
  access: Access;
};

export type RoomRow = RoomSummary & { progress: { done: number; total: number } };
export type RoomsReply = {
  rooms_home: string;
  rooms: RoomRow[];
  /** How many rooms are archived, whether or not `rooms` has them. */
  archived: number;
};

export type ItemRow = {
  id: string;
  title: string;
  state: ItemState;
  owner: string;
  depends_on: string[];
  /** Where it stands, in a few words: `waits for T01`. */
  standing: string;
};

/** The owner's own messages have a `delivery`. */
export type ShownMessage = Message & { delivery?: Delivery };

export type RoomReply = RoomRow & {
  paused: boolean;
  closed: boolean;
  has_prd: boolean;
  phase: string;
  note: string;
  items: ItemRow[];
  plan: { ready: string[]; startable: string[]; holds: Record<string, string> };
  sessions: Session[];
  threads: Thread<ShownMessage>[];
};

export type AnswerReply =
  { receipt_id: string; effect?: string } | { already: true; choice: string; by: string };

export type DocumentReply = { title: string; body: Markup[] };
export type ScreenReply = { screen: string };

/** `patch` holds the file's hunks. It is empty when the file is binary or too long to show. */
export type DiffFile = ChangedFile & { patch: string };

export type DiffReply = {
  summary: string;
  added: number;
  removed: number;
  files: DiffFile[];
  truncated: boolean;
  gate?: string;
  unverified: { id: string; text: string }[];
};
