import * as z from 'zod/mini';
import type { Context } from '../../change/context.ts';
import { startSweeper } from '../../change/sweep-request.ts';
import { recount } from '../../github/remote-base.ts';
import { withUnmergedWork } from '../../merging/unmerged-scan.ts';
import { openRoomNames } from '../../room/closed-rooms.ts';
import { hasOpenPullRequest } from '../../room/pull-request.ts';
import { remoteBasesOf } from '../../snapshot/remote-bases.ts';
import { type RoomView, readRooms, readRoomView, readSnapshot } from '../../snapshot/snapshot.ts';
import { defineAction } from '../action.ts';
import { flag, roomName } from '../inputs.ts';

export const listRooms = defineAction({
  verb: 'list',
  summary: 'List the open rooms and their members',
  input: z.object({ all: flag }),
  async run(context, { all }): Promise<RoomView[]> {
    const { home } = context;
    const { rooms } = await (all
      ? readSnapshot(home)
      : readRooms(home, await openRoomNames(home), new Date()));
    const shown = rooms.filter(({ room }) => all || !room.brief.closed);
    await keepRemotesFresh(context, shown);
    return Promise.all(shown.map((view) => withUnmergedWork(home, view)));
  },
});

export const roomStatus = defineAction({
  verb: 'status',
  summary: "Say how a room is doing: its items, the owner's cards and its members",
  input: z.object({ room: roomName }),
  async run(context, { room }): Promise<RoomView> {
    const { home } = context;
    const view = await readRoomView(home, room);
    await keepRemotesFresh(context, [view]);
    return withUnmergedWork(home, view);
  },
});

async function keepRemotesFresh({ home, actor }: Context, views: RoomView[]): Promise<void> {
  // After a reboot, nothing else may come to start the sweeper that follows them.
  const isFollowing = views.some(({ room }) => hasOpenPullRequest(room));
  if (isFollowing && actor.kind === 'owner') startSweeper(home);
  // The warning that a base is behind ends as soon as the owner has pulled.
  await Promise.all(remoteBasesOf(home, views).map((known) => recount(home, known)));
}
