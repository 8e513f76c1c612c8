export const MESSAGE_KINDS = ['decision', 'warning', 'question', 'answer', 'status'] as const;
export const MAX_MESSAGE_LENGTH = 64_000;

export type MessageKind = (typeof MESSAGE_KINDS)[number] | 'join' | 'leave';

/** What a message reports. */
export type LogEvent =
  // On a card or a prompt.
  | ('asked' | 'answered' | 'defaulted' | 'stopped' | 'withdrawn' | 'prompt')
  // On an item.
  | ('started' | 'blocked' | 'finished' | 'accepted' | 'returned' | 'changed' | 'dropped')
  // On branches.
  | ('gate' | 'conflict' | 'merged' | 'reverted' | 'synced' | 'pushed' | 'landed')
  // On a member.
  | ('silent' | 'overrun' | 'lost' | 'limited')
  // On the room.
  | ('budget' | 'paused' | 'resumed' | 'closed' | 'reopened' | 'overrode');

/** Why an item went back to its worker: it failed to merge, or someone asked for changes. */
export type SentBack = {
  cause: 'merge' | 'review';
  reason: string;
  /** The files, when a merge failed on a conflict. */
  conflicts?: string[];
  /** The base's commit, when the work was merged and the base has moved on from under it. */
  base_commit?: string;
};

export type Message = {
  /** Counts up within a room. */
  id: number;
  at: string;
  /** A member, `owner`, `rooms` or `outside agent`. Set by rooms, never by the sender. */
  from: string;
  /** A member, `all` or `owner`. */
  to: string;
  kind: MessageKind;
  text: string;
  /** The message that this one answers. */
  re?: number;
  /** The record that it is about, and what happened to it: `D02`, `answered`. */
  about?: string;
  event?: LogEvent;
  /** With `answered` and `defaulted`. `choice` is an option's letter, or `note`. */
  card?: { title?: string; choice?: string };
  /** With `returned`, on the message to the worker. */
  sent_back?: SentBack;
  /** Kept in the log for people to read, and delivered to no agent. */
  quiet?: boolean;
  /** Makes a retry harmless: a message with this key is written once. */
  key?: string;
};

export type Draft = Omit<Message, 'id' | 'at'>;

/** The owner wrote it. What rooms logs of their actions is `about` a record, or has an `event`. */
export function isOwnersWord({ from, about, event }: Draft): boolean {
  return from === 'owner' && !about && !event;
}

/** The kind in a heading. `status` is only the default, and would make an instruction read as news. */
export function kindLabel({ from, kind }: Draft): string {
  return from === 'owner' && kind === 'status' ? 'message' : kind;
}
