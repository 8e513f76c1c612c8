import { basename } from 'node:path';
import { Document } from '../record/document.ts';
import {
  FOLDERS,
  folderFor,
  idInFileName,
  MAX_RECORD_BYTES,
  normalId,
  type RecordKind,
  SINGLE_RECORDS,
} from '../record/layout.ts';
import { hasConflictMarkers } from '../record/sections.ts';
import { type Brief, type NowHead, readBrief, readNowHead } from './brief.ts';
import { type Card, readCard } from './card.ts';
import { type Item, readItem } from './item.ts';
import { lintWarningsIn } from './lint-warnings.ts';
import { type Prd, type Refinement, readPrd, readRefinement } from './prd.ts';
import { type Source, Unreadable } from './record.ts';

export type AnyRecord = Brief | NowHead | Prd | Item | Card | Refinement;

/** A file that cannot be understood. It is shown, and never rewritten or counted as done. */
export type Problem = { kind: 'problem'; id?: string; file: string; cause: string; text?: string };

/** A room's records by their path inside it. */
export type RoomFiles = Map<string, AnyRecord | Problem>;

const READERS: Record<RecordKind, (source: Source, human: string) => AnyRecord> = {
  brief: readBrief,
  now: readNowHead,
  prd: readPrd,
  item: readItem,
  card: readCard,
  refinement: readRefinement,
};

/** The id that a file's name gives it. */
export function idOfFile(file: string): string | undefined {
  if (file.includes('/')) return idInFileName(basename(file));
  return Object.keys(SINGLE_RECORDS).find((id) => SINGLE_RECORDS[id]?.file === file);
}

/** @param file Relative to the room. */
export function parseRecord(file: string, bytes: Uint8Array, human: string): AnyRecord | Problem {
  try {
    if (bytes.length > MAX_RECORD_BYTES) {
      throw new Unreadable('it is over 1 MiB; move the long text to notes/');
    }
    const doc = Document.fromBytes(bytes);
    if (hasConflictMarkers(doc.text)) {
      throw new Unreadable('it has merge-conflict markers; keep one side');
    }
    if (doc.frontMatter.state === 'unclosed') {
      throw new Unreadable('its front matter is not closed; add a --- line after the fields');
    }
    const { id, kind } = identify(file, doc);
    const record = READERS[kind]({ id, file, doc }, human);
    const lintWarnings = lintWarningsIn(record);
    return lintWarnings.length > 0 ? { ...record, lintWarnings } : record;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const { text } = Document.fromBytes(bytes);
    return { kind: 'problem', id: idOfFile(file), file, cause: error.message, text };
  }
}

function identify(file: string, doc: Document): { id: string; kind: RecordKind } {
  const folder = file.slice(0, file.indexOf('/'));
  const kind = FOLDERS[folder];
  if (!kind) {
    const id = idOfFile(file) ?? '';
    return { id, kind: SINGLE_RECORDS[id]?.kind ?? 'now' };
  }
  if (doc.frontMatter.state === 'absent') {
    throw new Unreadable('it has no front matter; put its fields between two --- lines');
  }
  const id = normalId(doc.field('id')) || idOfFile(file);
  if (!id) throw new Unreadable('it has no id; add an id: line, or move it to notes/');
  if (folderFor(id) !== folder) throw new Unreadable(`the id ${id} does not belong in ${folder}/`);
  return { id, kind };
}
