/// <reference lib="es2024.string" />
// An index of each room's records, so that listing a large home parses only what changed.
// It is disposable, and only for showing: a change always reads the records themselves.

import { buildId } from '../base/install.ts';
import { Document } from '../record/document.ts';
import type { Home } from '../record/home.ts';
import { humanName, readRoomFile, recordFiles } from '../room/load.ts';
import type { AnyRecord, RoomFiles } from '../room/parse-record.ts';
import type { StateFile } from '../state/file.ts';
import { recordIndexFile } from '../state/files/records.ts';

type Stamped = { stamp: string; record: AnyRecord };

/** The file's first line. The records' texts follow it end to end, where they need no parsing. */
type Header = { madeBy: string; entries: (Stamped & { length: number })[] };

/** The same as `readRoomFiles`, taking what it can from the index and bringing that up to date. */
export async function readIndexed(home: Home, room: string): Promise<RoomFiles> {
  const index = recordIndexFile(home, room);
  // Besides the files, these decide how a record reads.
  const madeBy = `${buildId} ${humanName(home)}`;
  const known = load(index, madeBy);
  const files: RoomFiles = new Map();
  const kept: Stamped[] = [];
  let isStale = false;

  for (const file of await recordFiles(home, room)) {
    // Taken before reading, so that an edit in between makes an entry stale rather than wrong.
    const stamp = home.storageBackend.stamp?.(`${room}/${file}`);
    const entry = known.get(file);
    const isKnown = entry !== undefined && entry.stamp === stamp;
    const record = isKnown ? entry.record : await readRoomFile(home, room, file);
    if (record) files.set(file, record);
    if (!stamp || !record || record.kind === 'problem') continue;
    // Bytes that are not UTF-8 would not come back as they went in.
    if (!isKnown && !record.doc.text.isWellFormed()) continue;
    kept.push({ stamp, record });
    isStale ||= !isKnown;
  }
  if (isStale) save(index, madeBy, kept);
  return files;
}

function load(index: StateFile<string>, madeBy: string): Map<string, Stamped> {
  try {
    const content = index.read();
    if (!content) return new Map();
    let at = content.indexOf('\n') + 1;
    const header: Header = JSON.parse(content.slice(0, at));
    if (header.madeBy !== madeBy) return new Map();
    const known = new Map<string, Stamped>();
    for (const entry of header.entries) {
      revive(entry.record, content.slice(at, at + entry.length));
      known.set(entry.record.file, entry);
      at += entry.length;
    }
    return at === content.length ? known : new Map();
  } catch {
    return new Map();
  }
}

/** Puts back what JSON does not keep: the document, and times as dates. */
function revive(record: AnyRecord, text: string): void {
  record.doc = new Document(text);
  if (record.kind === 'item') record.started &&= new Date(record.started);
  if (record.kind === 'now') record.resume &&= new Date(record.resume);
  if (record.kind === 'brief' && record.closed) record.closed.at &&= new Date(record.closed.at);
  if (record.kind === 'card') {
    record.due &&= new Date(record.due);
    record.opened &&= new Date(record.opened);
  }
}

function save(index: StateFile<string>, madeBy: string, kept: Stamped[]): void {
  const entries = kept.map((entry) => ({ ...entry, length: entry.record.doc.text.length }));
  const texts = kept.map(({ record }) => record.doc.text);
  try {
    const header = JSON.stringify({ madeBy, entries } satisfies Header);
    index.write(`${header}\n${texts.join('')}`);
  } catch {
    // A read-only home is only slower to list.
  }
}
