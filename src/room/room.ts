import { Document } from '../record/document.ts';
import { compareIds } from '../record/layout.ts';
import { type Brief, type NowHead, readBrief } from './brief.ts';
import type { Card } from './card.ts';
import type { EditedHold } from './hand-edit.ts';
import type { Item } from './item.ts';
import type { AnyRecord, Problem } from './parse-record.ts';
import type { Prd, Refinement } from './prd.ts';

/** One room's whole record. Lists are in id order. */
export type Room = {
  name: string;
  title: string;
  brief: Brief;
  head?: NowHead;
  prd?: Prd;
  items: Item[];
  cards: Card[];
  refinements: Refinement[];
  /** Every readable record, by id. */
  records: Map<string, AnyRecord>;
  problems: Problem[];
  /** Holds whose files were edited. Everything above has them as they were before. */
  edited: EditedHold[];
};

export function assembleRoom(
  name: string,
  files: Iterable<AnyRecord | Problem>,
  edited: EditedHold[] = [],
): Room {
  const { records, problems } = setAsideProblems(files);
  const strays = new Set(edited.flatMap(({ edit }) => edit.strays));
  if (strays.size > 0)
    for (const { id, file } of records.values()) if (strays.has(file)) records.delete(id);
  for (const hold of edited) records.set(hold.id, hold);
  const sorted = [...records.values()].sort((a, b) => compareIds(a.id, b.id));
  const brief = sorted.find((record) => record.kind === 'brief') ?? blankBrief();
  return {
    name,
    title: brief.title || name,
    brief,
    head: sorted.find((record) => record.kind === 'now'),
    prd: sorted.find((record) => record.kind === 'prd'),
    items: sorted.filter((record) => record.kind === 'item'),
    cards: sorted.filter((record) => record.kind === 'card'),
    refinements: sorted.filter((record) => record.kind === 'refinement'),
    records,
    problems,
    edited,
  };
}

export function itemIn(room: Room, id: string): Item | undefined {
  const record = room.records.get(id);
  return record?.kind === 'item' ? record : undefined;
}

/** The item of `rooms do --chat`, for as long as the talk goes on. */
export function openChatIn({ items }: Room): Item | undefined {
  return items.find(({ isChat, state }) => isChat && state === 'doing');
}

/** Known to be neither paused nor closed, so things may start and defaults may apply. */
export function isActive(room: Room): boolean {
  return !room.brief.paused && !room.brief.closed && !problemWith(room, 'BRIEF');
}

const problemsById = new WeakMap<Problem[], Map<string | undefined, Problem>>();

/** Why a record's file cannot be used. */
export function problemWith({ problems }: Room, id: string): Problem | undefined {
  const index =
    problemsById.get(problems) ?? new Map(problems.toReversed().map((it) => [it.id, it]));
  problemsById.set(problems, index);
  return index.get(id);
}

/** The objection to anything that would rely on that record, or write over it. */
export function unreadableObjection(room: Room, id: string): string | undefined {
  const problem = problemWith(room, id);
  return problem && `Cannot use ${room.name}/${problem.file}: ${problem.cause}.`;
}

/** A feature room whose PRD is not agreed. One that cannot be read is not agreed either. */
export function isBuildLocked(room: Room): boolean {
  return room.prd ? room.prd.status !== 'agreed' : Boolean(problemWith(room, 'PRD'));
}

/** The PRD followed by its agreed refinements, in order. */
export function bindingSet(room: Room): (Prd | Refinement)[] {
  const agreed = room.refinements.filter(({ status }) => status === 'agreed');
  return room.prd ? [room.prd, ...agreed] : [];
}

function setAsideProblems(files: Iterable<AnyRecord | Problem>) {
  const records = new Map<string, AnyRecord>();
  const problems: Problem[] = [];
  const duplicates = new Set<AnyRecord>();
  for (const file of files) {
    if (file.kind === 'problem') {
      problems.push(file);
      continue;
    }
    const earlier = records.get(file.id);
    if (earlier) duplicates.add(earlier).add(file);
    records.set(file.id, file);
  }
  for (const { id, file } of duplicates) {
    records.delete(id);
    const cause = `two files have the id ${id}; give one of them another id`;
    problems.push({ kind: 'problem', id, file, cause });
  }
  return { records, problems };
}

/** Stands in for an unreadable brief, so that the room's other records still show. */
function blankBrief(): Brief {
  return readBrief({ id: 'BRIEF', file: 'BRIEF.md', doc: new Document('') });
}
