import * as z from 'zod/mini';
import { withUnmergedWork } from '../../merging/unmerged-scan.ts';
import { openRoomNames } from '../../room/closed-rooms.ts';
import { type RoomView, readRooms, readRoomView, readSnapshot } from '../../snapshot/snapshot.ts';
import { defineAction } from '../action.ts';
import { flag, roomName } from '../inputs.ts';

export const listRooms = defineAction({
  verb: 'list',
  summary: 'List the open rooms and their members',
  input: z.object({ all: flag }),
  async run({ home }, { all }): Promise<RoomView[]> {
    const { rooms } = await (all
      ? readSnapshot(home)
      : readRooms(home, await openRoomNames(home), new Date()));
    const shown = rooms.filter(({ room }) => all || !room.brief.closed);
    return Promise.all(shown.map((view) => withUnmergedWork(home, view)));
  },
});

export const roomStatus = defineAction({
  verb: 'status',
  summary: "Say how a room is doing: its items, the owner's cards and its members",
  input: z.object({ room: roomName }),
  run: async ({ home }, { room }): Promise<RoomView> =>
    withUnmergedWork(home, await readRoomView(home, room)),
});
