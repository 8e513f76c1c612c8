// Turns what a change has queued into the steps of its journal entry.

import { basename } from 'node:path';
import { refuse } from '../base/errors.ts';
import type { Document } from '../record/document.ts';
import type { Home } from '../record/home.ts';
import { MAX_RECORD_BYTES } from '../record/layout.ts';
import { versionOf } from '../room/card.ts';
import { copyOf } from '../room/compare-holds.ts';
import { readCopies } from '../room/held-copies.ts';
import { humanName } from '../room/load.ts';
import { parseRecord } from '../room/parse-record.ts';
import { type Source, shortHash } from '../room/record.ts';
import { type HeldChanges, writtenFile } from '../state/files/records.ts';
import { hashOfFile, type JournalEntry } from './journal.ts';

type Write = JournalEntry['writes'][number];

/** What stays of each end of a section that is too long for its record. */
const KEPT_LENGTH = 4000;
const VERSIONS_KEPT = 500;

/** @param strays Files whose text moves to notes/. */
export async function writesFor(
  home: Home,
  room: string,
  saved: Map<string, Document>,
  strays: string[],
): Promise<Write[]> {
  const notes: Write[] = [];
  const writes: Write[] = [];
  const add = async (list: Write[], file: string, bytes: Uint8Array) => {
    const before = await hashOfFile(home, room, file);
    const content = Buffer.from(bytes).toString('base64');
    if (before !== shortHash(bytes)) list.push({ file, before, content });
  };

  for (const [file, doc] of saved) {
    const bytes = doc.toBytes();
    if (bytes.length > MAX_RECORD_BYTES) {
      await add(notes, noteFor(file, bytes), bytes);
      shorten(doc, noteFor(file, bytes));
      requireFits(room, { file, doc });
    }
    await add(writes, file, doc.toBytes());
  }
  for (const file of strays) {
    const bytes = await home.storageBackend.read(`${room}/${file}`, MAX_RECORD_BYTES);
    if (!bytes) continue;
    if (bytes.length > MAX_RECORD_BYTES) refuse(tooLong(room, file, 'is'));
    await add(notes, noteFor(file, bytes), bytes);
    if (saved.has(file)) continue;
    if (!home.storageBackend.remove) {
      refuse(`This storage backend cannot remove files. Remove ${room}/${file} yourself.`);
    }
    writes.push({ file, before: shortHash(bytes), content: '', isRemoval: true });
  }
  // Notes come first, so that no text is ever in neither place.
  return [...notes, ...writes];
}

/** A record that outgrows the limit is shortened when it is saved. This refuses instead. */
export function requireFits(room: string, { file, doc }: Pick<Source, 'file' | 'doc'>): void {
  if (doc.toBytes().length > MAX_RECORD_BYTES) refuse(tooLong(room, file, 'would be'));
}

function tooLong(room: string, file: string, verb: string): string {
  return `${room}/${file} ${verb} over 1 MiB. Move the long text to notes/.`;
}

function noteFor(file: string, bytes: Uint8Array): string {
  return `notes/${basename(file, '.md')}.${shortHash(bytes).slice(0, 6)}.md`;
}

/** Cuts the middle out of the longest section, and says where the whole text is. */
function shorten(doc: Document, note: string): void {
  const parts = [
    { text: doc.preamble(), set: (text: string) => doc.setPreamble(text) },
    ...doc.body.sections.map(({ lines }) => ({
      text: lines.map(({ text }) => text).join('\n'),
      set: (text: string) => doc.replaceLines(lines, text.split('\n')),
    })),
  ];
  const { text, set } = parts.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  if (text.length < 4 * KEPT_LENGTH) return;
  const pointer = `(Cut to keep this record under 1 MiB. The whole text is in ${note}.)`;
  // Half of a code fence would swallow the sections after it.
  const withoutFences = (end: string) => end.replace(/^\s*(?:```|~~~).*$/gm, '');
  const [head = '', tail = ''] = [text.slice(0, KEPT_LENGTH), text.slice(-KEPT_LENGTH)];
  const ends = [withoutFences(head), pointer, withoutFences(tail)].join('\n');
  set(ends.replace(/^(?=#|[<=>]{7})/gm, '\\'));
}

/** How the copies of the room's holds change when these are saved, and those let go. */
export function heldChangesFor(
  home: Home,
  room: string,
  saved: Map<string, Document>,
  released: string[],
): HeldChanges | undefined {
  const changes: HeldChanges = Object.fromEntries(released.map((id) => [id, null]));
  const candidates = [...saved].filter(([file]) => !file.startsWith('items/'));
  const copies = candidates.length > 0 ? readCopies(home, room) : {};
  for (const [file, doc] of candidates) {
    const record = parseRecord(file, doc.toBytes(), humanName(home));
    if (record.kind === 'problem') continue;
    const copy = copyOf(record);
    if (copy || record.id in copies) changes[record.id] = copy;
  }
  return Object.keys(changes).length > 0 ? changes : undefined;
}

/** Lets the sweeper tell these writes from edits by hand. */
export function noteWritten(home: Home, room: string, saved: Map<string, Document>): void {
  if (saved.size === 0) return;
  const file = writtenFile(home, room);
  const versions = [...(file.read()?.split('\n') ?? []), ...[...saved.values()].map(versionOf)];
  file.write(versions.slice(-VERSIONS_KEPT).join('\n'));
}
