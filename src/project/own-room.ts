// Which room is meant by `.`, and which rooms a repo has.

import { refuse } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { expandHome } from '../base/paths.ts';
import { listed } from '../base/text.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import type { Brief } from '../room/brief.ts';
import { openRoomNames } from '../room/closed-rooms.ts';
import { readRoomFile } from '../room/load.ts';
import { roomOwningFolder } from '../workspace/checkouts.ts';
import { findRepo } from '../workspace/repo.ts';

const MOST_NAMED = 10;

export const BESIDE_HINT = 'To have both open, add --beside.';

/** A brief's repos as real paths, however they were typed. */
export function reposIn(home: Home, brief: Brief): string[] {
  return brief.repos.map((path) => realPath(expandHome(path, home.user)));
}

type OpenRooms = { led: string[]; jobs: string[] };

/** The open rooms that have this repo, given as its main checkout's real path. */
export async function openRoomsOf(home: Home, repo: string): Promise<OpenRooms> {
  const rooms: OpenRooms = { led: [], jobs: [] };
  for (const name of await openRoomNames(home)) {
    const brief = await readRoomFile(home, name, 'BRIEF.md');
    if (brief?.kind !== 'brief' || brief.closed || !reposIn(home, brief).includes(repo)) continue;
    (brief.leadless ? rooms.jobs : rooms.led).push(name);
  }
  return rooms;
}

/**
 * A repo has one led room, unless another is asked for. Do not call this for a job.
 * @param besideHint How the caller could have both, as a sentence.
 */
export async function requireFreeRepos(
  home: Home,
  repos: string[],
  room: string,
  besideHint = '',
): Promise<void> {
  for (const repo of repos) {
    const { led } = await openRoomsOf(home, realPath(expandHome(repo, home.user)));
    const other = led.find((name) => name !== room);
    if (!other) continue;
    const fix = `Add to it, or run \`rooms close ${other} "<outcome>"\`. ${besideHint}`;
    refuse(`${repo} already has the open room ${other}. ${fix.trim()}`);
  }
}

type Candidates = { rooms: string[]; areJobs?: boolean };

/** The caller's room, else the one whose worktree it is in, else the repo's led rooms or its jobs. */
async function ownRooms({ home, actor, cwd }: Context): Promise<Candidates> {
  if ('room' in actor) return { rooms: [actor.room] };
  const repo = await findRepo(cwd);
  if (!repo) return { rooms: [] };
  const { led, jobs } = await openRoomsOf(home, repo);
  const all = [...led, ...jobs];
  const owning = all.length > 1 && (await roomOwningFolder(repo, all, cwd));
  if (owning) return { rooms: [owning] };
  return led.length > 0 ? { rooms: led } : { rooms: jobs, areJobs: true };
}

/** The room that `.` means, if only one can be meant. */
export async function findOwnRoom(context: Context): Promise<string | undefined> {
  const [room, other] = (await ownRooms(context)).rooms;
  return other ? undefined : room;
}

export async function resolveRoom(context: Context, typed: string): Promise<string> {
  if (typed !== '.') return typed;
  const { rooms, areJobs } = await ownRooms(context);
  const preface = areJobs ? 'This repo has only jobs, so ' : '';
  if (rooms.length > 1) refuse(`${preface}"." could be ${oneOfRooms(rooms)}. Name the room.`);
  return (
    rooms[0] ??
    refuse('No open room belongs to this folder. Name the room, or run `rooms new`.', 'not_found')
  );
}

export function oneOfRooms(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return listed(rest > 0 ? [...names.slice(0, MOST_NAMED), `${rest} more`] : names, 'or');
}
