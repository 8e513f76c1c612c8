// Tells open rooms from closed ones, at one `stat` for each closed room. An entry of the index
// counts only while its brief's stamp is the same, so a hand edit that reopens a room is noticed.
import type { Paths } from '../base/paths.ts';
import type { Home } from '../record/home.ts';
import { isRoomName } from '../record/layout.ts';
import { changedFile, closedRoomsFile, markChanged } from '../state/files/archive.ts';
import { loadRecord, readRoomFile } from './load.ts';
import type { AnyRecord, Problem } from './parse-record.ts';

export type ClosedRoom = {
  /** Absent when the backend has none to give, and then the entry is not kept. */
  stamp?: string;
  /** In epoch milliseconds. */
  closedAt: number;
  /** It was found to need nothing. A later change shows in `changedFile`. */
  isSettled: boolean;
};

/** Both in name order. */
export type RoomList = { open: string[]; closed: Map<string, ClosedRoom> };

export function briefStamp(home: Home, room: string): string | undefined {
  return home.storageBackend.stamp?.(`${room}/BRIEF.md`);
}

/** A room whose brief cannot be read counts as open, where it shows as a problem. */
export async function openRoomNames(home: Home): Promise<string[]> {
  return (await listOpenAndClosed(home)).open;
}

export async function listOpenAndClosed(home: Home): Promise<RoomList> {
  const known = loadIndex(home);
  const list: RoomList = { open: [], closed: new Map() };
  let [kept, added] = [0, 0];
  for (const name of (await home.storageBackend.list('')).folders.filter(isRoomName).sort()) {
    // Taken before reading, so that an edit in between makes an entry stale rather than wrong.
    const stamp = briefStamp(home, name);
    const entry = known.get(name);
    if (entry && entry.stamp === stamp) {
      list.closed.set(name, entry);
      kept++;
      continue;
    }
    const brief = await readRoomFile(home, name, 'BRIEF.md');
    if (!brief) continue;
    const closed = await closingOf(home, name, brief);
    if (closed) {
      // One that was closed by hand, with no time, dates from when that was first seen.
      const closedAt = closed.at?.getTime() ?? entry?.closedAt ?? Date.now();
      list.closed.set(name, { stamp, closedAt, isSettled: false });
      if (stamp) added++;
      continue;
    }
    list.open.push(name);
    // So that a dashboard or a sweeper that is running hears of the edit at once.
    if (entry) ifWritable(() => markChanged(home, name));
  }
  if (added > 0 || kept < known.size) saveIndex(home, list.closed);
  return list;
}

/** A closing that waits for the owner's word has not happened yet. */
async function closingOf(home: Home, room: string, written: AnyRecord | Problem) {
  if (written.kind !== 'brief' || !written.closed) return undefined;
  const brief = await loadRecord(home, room, 'BRIEF').catch(() => undefined);
  return brief?.kind === 'brief' && !brief.edit ? brief.closed : undefined;
}

/** Rooms in which nothing has run since they were archived. It looks at no room's files. */
export function dormantRooms(paths: Paths): Set<string> {
  const names = new Set<string>();
  for (const [name, { isSettled }] of loadIndex(paths)) if (isSettled) names.add(name);
  for (const name of changedFile.list(paths)) names.delete(name);
  return names;
}

function loadIndex(paths: Paths): Map<string, ClosedRoom> {
  const index = new Map<string, ClosedRoom>();
  for (const line of closedRoomsFile(paths).read()?.split('\n') ?? []) {
    const [name = '', at, state, stamp] = line.split('\t');
    const closedAt = Number(at);
    if (!stamp || Number.isNaN(closedAt)) continue;
    index.set(name, { stamp, closedAt, isSettled: state === 'settled' });
  }
  return index;
}

export function saveIndex(paths: Paths, closed: RoomList['closed']): void {
  const lines = [...closed].flatMap(([name, { stamp, closedAt, isSettled }]) =>
    stamp ? [name, closedAt, isSettled ? 'settled' : 'closed', stamp].join('\t') : [],
  );
  ifWritable(() => closedRoomsFile(paths).write(`closed rooms\n${lines.join('\n')}`));
}

export function ifWritable(write: () => void): void {
  try {
    write();
  } catch {
    // A read-only home is only slower to list.
  }
}
