import * as z from 'zod/mini';
import { recount } from '../../github/remote-base.ts';
import { withUnmergedWork } from '../../merging/unmerged-scan.ts';
import type { Home } from '../../record/home.ts';
import { openRoomNames } from '../../room/closed-rooms.ts';
import { remoteBasesOf } from '../../snapshot/remote-bases.ts';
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
    await recountBases(home, shown);
    return Promise.all(shown.map((view) => withUnmergedWork(home, view)));
  },
});

export const roomStatus = defineAction({
  verb: 'status',
  summary: "Say how a room is doing: its items, the owner's cards and its members",
  input: z.object({ room: roomName }),
  async run({ home }, { room }): Promise<RoomView> {
    const view = await readRoomView(home, room);
    await recountBases(home, [view]);
    return withUnmergedWork(home, view);
  },
});

/** So that the warning that a base is behind ends as soon as the owner has pulled. */
async function recountBases(home: Home, views: RoomView[]): Promise<void> {
  await Promise.all(remoteBasesOf(home, views).map((known) => recount(home, known)));
}
