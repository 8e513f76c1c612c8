// Reading, in portions that suit an agent's context. None of it moves a cursor.
import * as z from 'zod/mini';
import { ANYONE, memberIn } from '../../change/actor.ts';
import { messagesAfter, newestFirst } from '../../messages/log.ts';
import type { Message } from '../../messages/message.ts';
import type { Home } from '../../record/home.ts';
import { loadRecord, requireRoom } from '../../room/load.ts';
import { recordJson } from '../../snapshot/record-json.ts';
import { type RoomView, readRoomView, readSnapshot } from '../../snapshot/snapshot.ts';
import { summaryOf } from '../../snapshot/summary.ts';
import { defineAction } from '../action.ts';
import { flag, recordId, roomName } from '../inputs.ts';

const USUAL_PAGE = 50;
/** Clients cut a tool's result not far above this. A longer message still comes whole, alone. */
const PAGE_LENGTH = 30_000;

function membersOf({ activity }: RoomView) {
  return activity.sessions.map(({ member, role, state }) => ({ member, role, state }));
}

export const listRooms = defineAction({
  verb: 'list',
  summary: 'List the open rooms and their members',
  who: ANYONE,
  input: z.object({ all: flag }),
  async run({ home, actor }, { all }) {
    const { rooms } = await readSnapshot(home);
    return rooms
      .filter(({ room }) => all || !room.brief.closed)
      .map((view) => ({
        room: view.room.name,
        title: view.room.title,
        status: view.status,
        repos: view.room.brief.repos,
        members: membersOf(view),
        you: memberIn(actor, view.room.name),
      }));
  },
});

export const roomStatus = defineAction({
  verb: 'status',
  summary: "Say how a room is doing: its items, the owner's cards and its members",
  who: ANYONE,
  input: z.object({ room: roomName }),
  async run({ home, actor }, { room }) {
    const view = await readRoomView(home, room);
    return { ...summaryOf(view), members: membersOf(view), you: memberIn(actor, room) };
  },
});

export const showRecord = defineAction({
  verb: 'show',
  summary: 'Read one record: an item, a card, BRIEF or PRD',
  who: ANYONE,
  input: z.object({ room: roomName, id: recordId }),
  run: async ({ home }, { room, id }) => recordJson(home, room, await loadRecord(home, room, id)),
});

const messageId = z.optional(z.int().check(z.gte(0)));

export const readMessages = defineAction({
  verb: 'messages',
  summary: "Read a room's history, oldest first. It marks nothing as read",
  who: ANYONE,
  input: z.object({
    room: roomName,
    after: messageId,
    before: messageId,
    limit: z.optional(z.int().check(z.gte(1), z.lte(500))),
  }),
  async run({ home }, input): Promise<{ messages: Message[]; more: boolean }> {
    const { room, after, before = Number.POSITIVE_INFINITY, limit = USUAL_PAGE } = input;
    await requireRoom(home, room);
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

/** Forwards from `after`, or else backwards from the end. */
function nearestFirst(home: Home, room: string, after: number | undefined): Iterable<Message> {
  return after === undefined ? newestFirst(home, room) : messagesAfter(home, room, after);
}
