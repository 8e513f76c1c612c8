// What every front end shows: each room's record, joined with what its members are doing.
import type { Home } from '../record/home.ts';
import { requireRoom, roomNames } from '../room/load.ts';
import { type Plan, planOf } from '../room/plan.ts';
import { assembleRoom, type Room } from '../room/room.ts';
import { handEditWarning } from '../room/slips.ts';
import { type RoomStatus, statusOf } from '../room/status.ts';
import { warningsOf } from '../room/warnings.ts';
import { readIndexed } from './index-file.ts';
import { readNotices } from './notices.ts';
import { isAnsweredByHand } from './open-cards.ts';
import { NO_RUNTIME, type Runtime, readRuntimes } from './runtime.ts';

export type RoomView = Runtime &
  RoomStatus & {
    room: Room;
    plan: Plan;
    warnings: string[];
    now: Date;
  };

export type Snapshot = {
  now: Date;
  /** In name order, closed ones included. */
  rooms: RoomView[];
  /** Failures of background work, such as the mirror push. */
  notices: string[];
};

export function viewOf(room: Room, runtime: Runtime, now: Date): RoomView {
  const facts = { room, plan: planOf(room), activity: runtime.activity, now };
  const byHand = room.cards.filter((card) => isAnsweredByHand(card, runtime.cardsLeftOpen));
  const warnings = [...warningsOf(facts), ...byHand.map(handEditWarning)];
  return { ...runtime, ...facts, ...statusOf(facts), warnings };
}

/** Reads the named rooms, or all of them, once. `LiveSnapshot` is for following them. */
export async function readSnapshot(
  home: Home,
  names?: string[],
  now: Date = new Date(),
): Promise<Snapshot> {
  const rooms: RoomView[] = [];
  for await (const view of eachRoomView(home, names, now)) rooms.push(view);
  return { now, rooms, notices: readNotices(home) };
}

/** The same one room at a time, for a caller that need not keep a large home in memory. */
export async function* eachRoomView(
  home: Home,
  names?: string[],
  now: Date = new Date(),
): AsyncGenerator<RoomView> {
  for (const name of names ?? []) await requireRoom(home, name);
  const wanted = names ?? (await roomNames(home));
  const runtimes = await readRuntimes(home, wanted);
  for (const name of wanted) {
    const room = assembleRoom(name, (await readIndexed(home, name)).values());
    yield viewOf(room, runtimes.get(name) ?? NO_RUNTIME, now);
  }
}

export async function readRoomView(home: Home, name: string, now?: Date): Promise<RoomView> {
  const { rooms } = await readSnapshot(home, [name], now);
  return rooms[0] as RoomView;
}
