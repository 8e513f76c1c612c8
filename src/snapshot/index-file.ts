// An index of each room's items and cards, so that listing a large home parses only what changed.
// It is disposable, and only for showing: a change always reads the records themselves.
import { readState, writeState } from '../base/files.ts';
import { buildId } from '../base/install.ts';
import { roomState } from '../base/paths.ts';
import { Document } from '../record/document.ts';
import type { Home } from '../record/home.ts';
import { humanName, type RoomFiles, readRoomFile, recordFiles } from '../room/load.ts';
import type { AnyRecord } from '../room/parse-record.ts';

/** A record as JSON keeps it: its text apart, and its times as strings. */
type Entry = { stamp: string; text: string; record: Record<string, unknown> };
type Index = { madeBy: string; entries: Record<string, Entry> };

const TIMES = ['started', 'due', 'opened'];

/** The same as `readRoomFiles`, taking what it can from the index and bringing that up to date. */
export async function readIndexed(home: Home, room: string): Promise<RoomFiles> {
  const path = roomState(home, room, 'index', 'records.json');
  const madeBy = `${buildId} ${humanName(home)}`;
  const stored = readState<Index>(path);
  const known = (stored?.madeBy === madeBy && stored.entries) || {};
  const files: RoomFiles = new Map();
  const stamps = new Map<string, string>();
  let isStale = false;

  for (const file of await recordFiles(home, room)) {
    // Taken before the read, so that an edit in between makes the entry stale rather than wrong.
    const stamp = file.includes('/') ? home.backend.stamp?.(`${room}/${file}`) : undefined;
    const entry = known[file];
    const isKnown = entry !== undefined && entry.stamp === stamp;
    const record = isKnown ? revive(entry) : await readRoomFile(home, room, file);
    if (record) files.set(file, record);
    if (!stamp || !record || record.kind === 'problem') continue;
    stamps.set(file, stamp);
    isStale ||= !isKnown;
  }
  if (isStale) save(path, madeBy, files, stamps);
  return files;
}

function revive({ text, record }: Entry): AnyRecord {
  for (const key of TIMES) {
    const time = record[key];
    if (typeof time === 'string') record[key] = new Date(time);
  }
  record.doc = new Document(text);
  return record as AnyRecord;
}

function save(path: string, madeBy: string, files: RoomFiles, stamps: Map<string, string>): void {
  const entries: Index['entries'] = {};
  for (const [file, stamp] of stamps) {
    const record = files.get(file) as AnyRecord;
    entries[file] = { stamp, text: record.doc.text, record: { ...record, doc: null } };
  }
  try {
    writeState(path, { madeBy, entries }, { durable: false });
  } catch {
    // A read-only home is only slower to list.
  }
}
