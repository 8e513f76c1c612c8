// What every front end shows: each room's record, joined with what its members are doing.

import type { Home } from '../record/home.ts';
import { requireRoom, roomFrom, roomNames } from '../room/load.ts';
import { type Plan, planOf } from '../room/plan.ts';
import { type PullRequest, pullRequestsOf } from '../room/pull-request.ts';
import type { Room } from '../room/room.ts';
import { warningsOf } from '../room/room-warnings.ts';
import { type RoomStatus, statusOf } from '../room/status.ts';
import type { Warning } from '../room/warning.ts';
import { readArchive, relistIfNeeded } from './archive.ts';
import { readIndexed } from './index-file.ts';
import { noticesFor } from './notices.ts';
import { isAnsweredByHand } from './open-cards.ts';
import { NO_RUNTIME, type Runtime, readRuntimes } from './runtime.ts';

export type RoomView = Runtime &
  RoomStatus & {
    room: Room;
    plan: Plan;
    warnings: Warning[];
    /** `describePullRequest` puts each into words. */
    pullRequests: PullRequest[];
    now: Date;
  };

export type Snapshot = {
  now: Date;
  /** In name order, closed ones included. */
  rooms: RoomView[];
  /** The names of the old closed rooms that were left out. */
  archived: readonly string[];
  /** Failures of background work, such as the mirror push. */
  notices: string[];
};

export function viewOf(room: Room, runtime: Runtime, now: Date): RoomView {
  const facts = { room, plan: planOf(room), activity: runtime.activity, now };
  const leftOpen = new Set(runtime.cardsLeftOpen);
  const byHand = room.cards.filter((card) => isAnsweredByHand(card, leftOpen));
  const warnings = warningsOf(facts);
  for (const { id } of byHand) warnings.push({ kind: 'answered_by_hand', id });
  const pullRequests = pullRequestsOf(room, runtime.activity.pullRequests);
  return { ...runtime, ...facts, ...statusOf(facts), pullRequests, warnings };
}

/** Reads the named rooms, or all of them, once. `LiveSnapshot` is for following them. */
export async function readSnapshot(
  home: Home,
  names?: string[],
  now: Date = new Date(),
): Promise<Snapshot> {
  for (const name of names ?? []) await requireRoom(home, name);
  return readRooms(home, names ?? (await roomNames(home)), now);
}

/** Takes names that a listing gave. A room that has been deleted since is left out. */
export async function readRooms(
  home: Home,
  chosen: readonly string[],
  now: Date,
): Promise<Snapshot> {
  const rooms: Room[] = [];
  for (const name of chosen) {
    const files = await readIndexed(home, name);
    if (files.size > 0) rooms.push(await roomFrom(home, name, files));
  }
  const runtimes = await readRuntimes(home, [...chosen]);
  const views = rooms.map((room) => viewOf(room, runtimes.get(room.name) ?? NO_RUNTIME, now));
  for (const room of rooms) relistIfNeeded(home, room, now);
  return { now, rooms: views, archived: [], notices: noticesFor(home, views) };
}

/** Every room but the archived ones, in which nothing waits for anyone. */
export async function readListed(home: Home, now: Date = new Date()): Promise<Snapshot> {
  const { listed, archived } = await readArchive(home, now);
  return { ...(await readRooms(home, listed, now)), archived: [...archived.keys()] };
}

export async function readRoomView(home: Home, name: string): Promise<RoomView> {
  const { rooms } = await readSnapshot(home, [name]);
  return rooms[0] as RoomView;
}
