// Compares a room's files with the copies that rooms keeps of whatever holds work for the owner.
import { Document } from '../record/document.ts';
import { folderFor } from '../record/layout.ts';
import type { HeldCopies, HeldCopy } from '../state/files/records.ts';
import {
  type EditedHold,
  type Hold,
  isHold,
  loosenedParts,
  withPartsRestored,
} from './hand-edit.ts';
import { type AnyRecord, type Problem, parseRecord, type RoomFiles } from './parse-record.ts';
import type { HandEdit } from './record.ts';

export type Comparison = {
  /** These stand in for their files. */
  edited: EditedHold[];
  /** Records that are new or harmlessly changed, so that their copies are out of date. */
  toCopy: AnyRecord[];
};

type Found = AnyRecord | Problem;

export function copyOf(record: AnyRecord): HeldCopy | null {
  if (!isHold(record)) return null;
  return { file: record.file, content: record.doc.toBytes().toString('base64') };
}

export function matchesCopy(record: AnyRecord, copy: HeldCopy | undefined): boolean {
  const fresh = copyOf(record);
  return fresh?.file === copy?.file && fresh?.content === copy?.content;
}

export function compareHolds(files: RoomFiles, copies: HeldCopies, human: string): Comparison {
  const isBudgetSpent = [...files.values()].some(
    (found) => found.kind === 'card' && found.type === 'budget' && found.id in copies,
  );
  const comparison: Comparison = { edited: [], toCopy: [] };
  for (const [id, found] of groupedById(files, copies)) {
    const copy = copies[id];
    const [record, duplicate] = found.filter((it) => it.kind !== 'problem');
    const single = duplicate ? undefined : record;
    if (single && matchesCopy(single, copy)) continue;
    const before = copy ? readCopy(copy, human) : !single && guessCard(id, found, human);
    const edited =
      before &&
      (single
        ? asChanged(before, single, isBudgetSpent, human)
        : asMissing(before, found, files.get(before.file)));
    if (edited) comparison.edited.push(edited);
    else if (single) comparison.toCopy.push(single);
  }
  // A file whose id was mistyped is no record of its own.
  const strays = new Set(comparison.edited.flatMap(({ edit }) => edit.strays));
  return { ...comparison, toCopy: comparison.toCopy.filter(({ file }) => !strays.has(file)) };
}

/** Every id that may be a hold's, with the files that claim it. */
function groupedById(files: RoomFiles, copies: HeldCopies): Map<string, Found[]> {
  const byId = new Map<string, Found[]>(Object.keys(copies).map((id) => [id, []]));
  for (const found of files.values()) {
    if (found.kind === 'item' || !found.id) continue;
    byId.set(found.id, [...(byId.get(found.id) ?? []), found]);
  }
  return byId;
}

function readCopy({ file, content }: HeldCopy, human: string): Hold | undefined {
  return asHold(parseRecord(file, Buffer.from(content, 'base64'), human));
}

function asHold(found: Found): Hold | undefined {
  return found.kind !== 'problem' && isHold(found) ? found : undefined;
}

function asChanged(
  before: Hold,
  after: AnyRecord,
  isBudgetSpent: boolean,
  human: string,
): EditedHold | undefined {
  const parts = loosenedParts(before, after, isBudgetSpent);
  if (parts.length === 0) return undefined;
  const doc = withPartsRestored(before.doc, after.doc, parts);
  const restored = asHold(parseRecord(after.file, doc.toBytes(), human)) ?? before;
  return { ...restored, edit: { cause: 'changed', parts, found: after.doc, strays: [] } };
}

/** @param inItsPlace What its file holds now, which may have another id. */
function asMissing(before: Hold, found: Found[], inItsPlace?: Found): EditedHold | undefined {
  // Nothing starts without a brief, and a refinement that is not there binds nobody.
  if (before.kind === 'brief' || before.kind === 'refinement') return undefined;
  const all = [...new Set([...found, ...(inItsPlace ? [inItsPlace] : [])])];
  const isIntact = (it: Found) =>
    it.kind !== 'problem' && it.file === before.file && it.doc.text === before.doc.text;
  const strays = all.filter((it) => !isIntact(it)).map(({ file }) => file);
  return { ...before, edit: { ...causeAmong(all, before.id), strays } };
}

function causeAmong(found: Found[], id: string): Pick<HandEdit, 'cause' | 'problem'> {
  const [first] = found;
  if (!first) return { cause: 'deleted' };
  if (found.filter((it) => it.kind !== 'problem' && it.id === id).length > 1) {
    return { cause: 'duplicated' };
  }
  const problem = first.kind === 'problem' ? first.cause : `its id now reads ${first.id}`;
  return { cause: 'unreadable', problem };
}

/** A card that rooms never saw whole holds what can still be made out in its files. */
function guessCard(id: string, found: Found[], human: string): Hold | undefined {
  if (folderFor(id) !== 'decisions') return undefined;
  const guesses = found
    .toSorted((a, b) => a.file.length - b.file.length)
    .map((it) => asHold(it.kind === 'problem' ? salvage(id, it, human) : it));
  // If one of its files is decided, another that is open is only an older version.
  if (guesses.includes(undefined)) return undefined;
  return guesses.find((card) => card?.kind === 'card' && card.blocks.length > 0);
}

function salvage(id: string, problem: Problem, human: string): Found {
  const { text = '', file } = problem;
  const line = (key: string) => new RegExp(`^${key} *:(.*)`, 'im').exec(text)?.[1]?.trim() ?? '';
  const hasAnswer = /^(?:[a-e]|note|withdrawn) · /m.test(text);
  if (hasAnswer || /^["']?(?:final|superseded)/i.test(line('status'))) return problem;
  const blocks = /^blocks *:.*(?:\r?\n[ \t-].*)*/im.exec(text)?.[0].match(/\bT\d+\b/gi) ?? [];
  const fields = { id, title: line('title'), door: 'one', decider: line('decider'), blocks };
  const options = text.match(/^[a-e]\) .*/gm) ?? [];
  const doc = Document.create({ ...fields, status: 'open' });
  if (options.length > 0) doc.append('Options', [...new Set(options)]);
  return parseRecord(file, doc.toBytes(), human);
}
