// Which rooms have left the lists. No file moves: an archived room is one that is not read.
import { DAY } from '../base/time.ts';
import { unreadByOwner } from '../messages/unread.ts';
import type { Home } from '../record/home.ts';
import { NO_ACTIVITY } from '../room/activity.ts';
import { ifWritable, listOpenAndClosed, type RoomList, saveIndex } from '../room/closed-rooms.ts';
import { readRoomFiles, roomFrom } from '../room/load.ts';
import { planOf } from '../room/plan.ts';
import { hasOpenPullRequest } from '../room/pull-request.ts';
import type { Room } from '../room/room.ts';
import { statusOf } from '../room/status.ts';
import { listMembers, type Member } from '../sessions/member.ts';
import { changedFile, markChanged } from '../state/files/archive.ts';
import { journalFile } from '../state/files/records.ts';

/** A closed room stays listed this long, unless that many others have been closed since. */
const LISTED_FOR_MS = 7 * DAY;
const MOST_LISTED = 20;
/** A change marks its room before it writes, so a newer mark may be of one still under way. */
const CHANGE_MS = 10_000;

export type Archive = {
  /** The other rooms, in name order. */
  listed: string[];
  /** Each archived room, with its brief's stamp. */
  archived: Map<string, string | undefined>;
};

export async function readArchive(home: Home, now: Date = new Date()): Promise<Archive> {
  const { open, closed } = await listOpenAndClosed(home);
  const changed = new Set(changedFile.list(home));
  const recent = recentlyClosed(closed, now);
  const archive: Archive = { listed: open, archived: new Map() };
  let hasNews = false;
  for (const [name, entry] of closed) {
    if (!recent.has(name) && (!entry.isSettled || changed.has(name))) {
      const room = await roomFrom(home, name, await readRoomFiles(home, name));
      const isSettled = needsNothing(home, room, now);
      hasNews ||= entry.stamp !== undefined && isSettled !== entry.isSettled;
      entry.isSettled = isSettled;
      const mark = changedFile(home, name);
      const isMarkSpent = changed.has(name) && Date.now() - mark.modifiedAt() > CHANGE_MS;
      if (isSettled && isMarkSpent) ifWritable(() => mark.remove());
    }
    if (entry.isSettled && !recent.has(name)) archive.archived.set(name, entry.stamp);
    else archive.listed.push(name);
  }
  if (hasNews) saveIndex(home, closed);
  archive.listed.sort();
  return archive;
}

/** Only an archived room's brief is watched, so other hand edits count once the room is read. */
export function relistIfNeeded(home: Home, room: Room, now: Date): void {
  if (!room.brief.closed || changedFile(home, room.name).exists()) return;
  if (!needsNothing(home, room, now)) ifWritable(() => markChanged(home, room.name));
}

function recentlyClosed(closed: RoomList['closed'], now: Date): Set<string> {
  const young: [name: string, at: number][] = [];
  for (const [name, { closedAt }] of closed) {
    if (now.getTime() - closedAt < LISTED_FOR_MS) young.push([name, closedAt]);
  }
  young.sort((a, b) => b[1] - a[1]);
  return new Set(young.slice(0, MOST_LISTED).map(([name]) => name));
}

/** Neither the owner nor the sweeper has anything left to do. It runs no program to find out. */
function needsNothing(home: Home, room: Room, now: Date): boolean {
  const isNew = ({ at }: { at: string }) => now.getTime() - Date.parse(at) < LISTED_FOR_MS;
  return (
    statusOf({ room, plan: planOf(room), activity: NO_ACTIVITY, now }).status === 'done' &&
    !hasOpenPullRequest(room) &&
    !journalFile(home, room.name).exists() &&
    !listMembers(home, room.name).some(mayBeRunning) &&
    !unreadByOwner(home, room.name).some(isNew)
  );
}

/** The sweeper dismisses these, and the room is archived after that. */
function mayBeRunning({ launch, intent, leaving, exitReportedFor }: Member): boolean {
  return launch !== undefined && (leaving || intent === 'run') && exitReportedFor !== launch.id;
}
