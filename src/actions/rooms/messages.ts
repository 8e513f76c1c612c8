// Reading a room's log, which moves no cursor.
import * as z from 'zod/mini';
import { messagesAfter, newestFirst } from '../../messages/log.ts';
import type { Message } from '../../messages/message.ts';
import { markReadByOwner, unreadByOwner } from '../../messages/unread.ts';
import type { Home } from '../../record/home.ts';
import { requireRoom } from '../../room/load.ts';
import { defineAction } from '../action.ts';
import { flag, roomName } from '../inputs.ts';

const USUAL_PAGE = 50;

/** Clients cut a tool's result not far above this. A longer message still comes whole, alone. */
const PAGE_LENGTH = 30_000;

const messageId = z.optional(z.int().check(z.gte(0)));

export const readMessages = defineAction({
  verb: 'messages',
  summary: "Read a room's history, oldest first. It marks nothing as read",
  input: z.object({
    room: roomName,
    after: messageId,
    before: messageId,
    limit: z.optional(z.int().check(z.gte(1), z.lte(500))),
    /** Everything after `after`, rather than a page that suits an agent's context. */
    unpaged: flag,
  }),
  async run({ home }, input): Promise<{ messages: Message[]; more: boolean }> {
    const { room, after, before = Number.POSITIVE_INFINITY, limit = USUAL_PAGE } = input;
    await requireRoom(home, room);
    if (input.unpaged) return { messages: messagesAfter(home, room, after ?? 0), more: false };
    const messages: Message[] = [];
    let length = 0;
    let more = false;
    for (const message of nearestFirst(home, room, after)) {
      if (message.id >= before) continue;
      length += message.text.length;
      more = messages.length === limit || (messages.length > 0 && length > PAGE_LENGTH);
      if (more) break;
      messages.push(message);
    }
    return { messages: messages.sort((a, b) => a.id - b.id), more };
  },
});

export const markRead = defineAction({
  verb: 'messages --read',
  summary: "Mark a room's messages to the owner as read, up to the last one that was shown",
  input: z.object({ room: roomName, upTo: z.int(), from: z.optional(z.string()) }),
  async run({ home }, { room, upTo, from }): Promise<{ unread: number }> {
    await requireRoom(home, room);
    await markReadByOwner(home, room, upTo, from);
    return { unread: unreadByOwner(home, room).length };
  },
});

/** Forwards from `after`, or else backwards from the end. */
function nearestFirst(home: Home, room: string, after: number | undefined): Iterable<Message> {
  return after === undefined ? newestFirst(home, room) : messagesAfter(home, room, after);
}
