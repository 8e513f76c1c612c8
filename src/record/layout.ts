// The names of things in a home: rooms, folders, ids and files.

export const MAX_RECORD_BYTES: number = 1024 * 1024;

export type RecordKind = 'brief' | 'now' | 'prd' | 'item' | 'card' | 'refinement';

/** The records that a room has one of, by the id that commands know them by. */
export const SINGLE_RECORDS: Record<string, { file: string; kind: RecordKind }> = {
  BRIEF: { file: 'BRIEF.md', kind: 'brief' },
  NOW: { file: 'now-head.md', kind: 'now' },
  PRD: { file: 'PRD.md', kind: 'prd' },
};

export const FOLDERS: Record<string, RecordKind> = {
  items: 'item',
  decisions: 'card',
  refinements: 'refinement',
};

const FOLDER_BY_PREFIX: Record<string, string> = {
  T: 'items',
  D: 'decisions',
  P: 'decisions',
  A: 'decisions',
  RF: 'refinements',
};

const NORMAL_ID = /^[TDPA](?:\d\d|[1-9]\d{2,8})$/;
const ID = /^(T|D|P|A|Q|RF)(\d{1,9})$/i;

export function isRoomName(name: string): boolean {
  return /^[a-z0-9][a-z0-9-]*$/.test(name);
}

export function formatId(prefix: string, number: number): string {
  return prefix.toUpperCase() + String(number).padStart(2, '0');
}

export function splitId(id: string): { prefix: string; number: number } | undefined {
  const [, prefix, digits] = ID.exec(id) ?? [];
  return prefix ? { prefix: prefix.toUpperCase(), number: Number(digits) } : undefined;
}

/** `t1` is `T01`, and `brief` is `BRIEF`. */
export function normalId(typed: string): string {
  if (NORMAL_ID.test(typed)) return typed;
  const parts = splitId(typed.trim());
  return parts ? formatId(parts.prefix, parts.number) : typed.trim().toUpperCase();
}

/** Ids from a list whose entries may each hold several: `T01, T02` or `T01 T02`. */
export function normalIds(entries: readonly string[]): string[] {
  const ids = new Set<string>();
  for (const typed of entries.join(' ').split(/[\s,;]+/)) if (typed) ids.add(normalId(typed));
  return [...ids];
}

/** Orders `T09` before `T100`. */
export function compareIds(a: string, b: string): number {
  if (a.charAt(0) === b.charAt(0) && a.length !== b.length) return a.length - b.length;
  return Number(a > b) - Number(a < b);
}

export function folderFor(id: string): string | undefined {
  return FOLDER_BY_PREFIX[ID.exec(id)?.[1] ?? ''];
}

export function idInFileName(name: string): string | undefined {
  const start = /^[a-z]+\d+(?![a-z\d])/i.exec(name)?.[0];
  return start && splitId(start) ? normalId(start) : undefined;
}

/** Leaves out what editors and file managers drop beside records. */
export function isRecordFile(name: string): boolean {
  return /^[^.#~].*\.md$/is.test(name);
}

export function slugOf(title: string): string {
  const words = title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-');
  return words.replace(/^-/, '').slice(0, 32).replace(/-$/, '');
}

/** Where a new record goes, relative to its room. */
export function fileFor(id: string, title: string): string {
  return `${folderFor(id)}/${id}-${slugOf(title) || 'untitled'}.md`;
}
