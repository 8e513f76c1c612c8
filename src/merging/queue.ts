import { refuseOn } from '../base/errors.ts';
import type { Context } from '../change/context.ts';
import { closedObjection } from '../room/item-rules.ts';
import { loadRoom, requireRoom } from '../room/load.ts';
import { type Room, unreadableObjection } from '../room/room.ts';
import { inMergeQueue } from '../workspace/trial.ts';
import { noteLandings } from './interrupted.ts';

/** Waits for the room's merge queue, and only then reads the room, which must still be open. */
export async function inQueue<Result>(
  context: Context,
  name: string,
  work: (room: Room) => Promise<Result>,
): Promise<Result> {
  const { home, progress } = context;
  await requireRoom(home, name);
  return inMergeQueue({ paths: home, room: name, show: progress }, async () => {
    const room = await loadRoom(home, name);
    refuseOn(unreadableObjection(room, 'BRIEF') ?? closedObjection(room));
    return work(await noteLandings(context, room));
  });
}
