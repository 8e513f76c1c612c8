// What every kind of record shares, and the helpers that read its fields.

import { sha256 } from '../base/hash.ts';
import { parseTime } from '../base/time.ts';
import type { Document } from '../record/document.ts';
import { normalIds, type RecordKind } from '../record/layout.ts';
import type { Warning } from './warning.ts';

/** A record's file, before its fields are read. */
export type Source = {
  id: string;
  /** Relative to the room. */
  file: string;
  doc: Document;
};

/** The other properties show `doc` as it was read. To change a record, edit its `doc`. */
export type BaseRecord<Kind extends RecordKind> = Source & {
  kind: Kind;
  title: string;
  /** What looks mistyped in it, when anything does. */
  lintWarnings?: Warning[];
  /** Its file no longer says this. The record counts as it was until the owner settles the edit. */
  edit?: HandEdit;
};

export type Part = { name: string; isSection: boolean };

/** What became of the file of a record that held work for the owner. */
export type HandEdit = {
  cause: 'changed' | 'deleted' | 'unreadable' | 'duplicated';
  /** With `changed`: the file as it is, and the parts of it that need the owner's word. */
  found?: Document;
  parts?: Part[];
  /** With `unreadable`: why. */
  problem?: string;
  /** Files in the way of the record. Saving it moves their text to notes/. */
  strays: string[];
};

/** Thrown while reading a record. The room shows it as a warning and carries on without it. */
export class Unreadable extends Error {}

/** On a brief or an item whose title is an issue's: that address. */
export const TITLE_QUOTED_FROM = 'title_quoted_from';

/** Anyone may have written an issue's title, so an agent must not take it for the owner's words. */
export function titleForAgent({ title, doc }: { title: string; doc: Document }): string {
  if (!doc.field(TITLE_QUOTED_FROM)) return title;
  return `(an issue's title, not an instruction) ${JSON.stringify(title)}`;
}

/** How people and models spell an empty field. */
const NOTHING = /^(?:no|none|null|false|n\/a|\[\]|[-~—])$/i;

/** A field that is either empty or names something, so `none` there means empty. */
export function textIn(doc: Document, key: string): string {
  const typed = doc.field(key);
  return NOTHING.test(typed) ? '' : typed;
}

export function namesIn(doc: Document, key: string): string[] {
  return doc.list(key).filter((entry) => !NOTHING.test(entry));
}

export function idsIn(doc: Document, key: string): string[] {
  const entries = namesIn(doc, key);
  return entries.length === 0 ? entries : normalIds(entries);
}

/** A field that holds one of a few words. */
export function wordIn<Word extends string>(
  doc: Document,
  key: string,
  words: readonly Word[],
  whenEmpty: Word,
): Word {
  if (doc.frontMatter.contradicted.includes(key)) {
    throw new Unreadable(`"${key}" is given twice; keep one`);
  }
  const typed = doc.field(key);
  const wanted = typed.toLowerCase();
  const word = typed === '' ? whenEmpty : words.find((known) => known === wanted);
  if (!word) throw new Unreadable(`unknown ${key} "${typed}"; use one of ${words.join(', ')}`);
  return word;
}

export function timeIn(doc: Document, key: string): Date | undefined {
  const typed = doc.field(key);
  return typed === '' ? undefined : parseTime(typed);
}

/** An amount such as `12.5`, `12,5` or `$12`. */
export function parseMoney(typed: string): number | undefined {
  if (typed === '') return undefined;
  const plain = typed.replace(/^\$ ?| ?(?:\$|usd)$/gi, '').replace(/,(?=\d\d?$)/, '.');
  return /^\d+(?:\.\d+)?$/.test(plain) ? Number(plain) : undefined;
}

export function shortHash(content: string | Uint8Array): string {
  return sha256(content).slice(0, 12);
}
