export const MESSAGE_KINDS = ['decision', 'warning', 'question', 'answer', 'status'] as const;
export const MAX_MESSAGE_LENGTH = 64_000;

export type MessageKind = (typeof MESSAGE_KINDS)[number] | 'join' | 'leave';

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
  event?: string;
  /** Kept in the log for people to read, and delivered to no agent. */
  quiet?: boolean;
  /** Makes a retry harmless: a message with this key is written once. */
  key?: string;
};

export type Draft = Omit<Message, 'id' | 'at'>;
