// Which records hold work for the owner, and which edits to their files would let that work go.
import { isDeepStrictEqual } from 'node:util';
import { RoomsError } from '../base/errors.ts';
import type { Document } from '../record/document.ts';
import type { Brief } from './brief.ts';
import { type Card, choicesOf, isGoingAhead, isUndecided, kindOf, waitsOnLead } from './card.ts';
import type { AnyRecord } from './parse-record.ts';
import type { Prd, Refinement } from './prd.ts';
import type { HandEdit, Part } from './record.ts';

export type Hold = Card | Prd | Refinement | Brief;

/** A hold as it stood before an edit that the owner has yet to confirm or undo. */
export type EditedHold = Hold & { edit: HandEdit };

/** On the cards that rooms raises itself, these say what a yes acts on. */
const TARGET_FIELDS = [
  ...['source', 'source_hash', 'raise_to'],
  ...['repo', 'commit', 'base_commit', 'items', 'base', 'land', 'updates', 'undoes'],
];

export function isEdited(record: AnyRecord): record is EditedHold {
  return record.edit !== undefined;
}

export function isHold(record: AnyRecord): record is Hold {
  switch (record.kind) {
    case 'card':
      return record.isOwners && isUndecided(record);
    case 'prd':
    case 'refinement':
      return record.status === 'draft' || record.status === 'review';
    case 'brief':
      return record.paused || record.budgetUsd !== undefined;
    default:
      return false;
  }
}

/**
 * The parts whose change only the owner may make. Any other edit is taken as it is.
 * @param isBudgetSpent A budget holds nothing until then.
 */
export function loosenedParts(before: Hold, after: AnyRecord, isBudgetSpent: boolean): Part[] {
  if (before.kind === 'card' && after.kind === 'card') {
    return loosenedOnCard(before, after).filter((part) => differs(before.doc, after.doc, part));
  }
  if (before.kind === 'brief' && after.kind === 'brief') {
    const isRaised = (after.budgetUsd ?? Infinity) > (before.budgetUsd ?? Infinity);
    return [
      ...(before.paused && !after.paused ? fields('paused') : []),
      ...(isBudgetSpent && isRaised ? fields('budget_usd') : []),
    ];
  }
  return 'status' in after && after.status === 'agreed' ? fields('status') : [];
}

function loosenedOnCard(before: Card, after: Card): Part[] {
  const hasNewDefault =
    isGoingAhead(after) && (!isGoingAhead(before) || defaultOf(before) !== defaultOf(after));
  const isRaisedByRooms = kindOf(before).answeredBy !== 'decider';
  const stillBlocked = new Set(after.blocks);
  const rules: [boolean, Part[]][] = [
    [!isUndecided(after), [...fields('status'), ...sections('Answer')]],
    [!after.isOwners, fields('decider')],
    [before.hardToUndo && !after.hardToUndo, fields('door')],
    [before.blocks.some((id) => !stillBlocked.has(id)), fields('blocks')],
    [waitsOnLead(after) && !waitsOnLead(before), sections('Questions')],
    [hasNewDefault, [...fields('status', 'default', 'due'), ...sections('Options', 'Questions')]],
    [isRaisedByRooms, fields('type', ...TARGET_FIELDS)],
    [
      isRaisedByRooms && !isDeepStrictEqual(choicesOf(before), choicesOf(after)),
      sections('Options'),
    ],
  ];
  return rules.flatMap(([applies, parts]) => (applies ? parts : []));
}

function defaultOf(card: Card): string {
  const option = choicesOf(card).find(({ key }) => key === card.defaultKey);
  return `${card.defaultKey} ${option?.label}`;
}

function fields(...names: string[]): Part[] {
  return names.map((name) => ({ name, isSection: false }));
}

function sections(...names: string[]): Part[] {
  return names.map((name) => ({ name, isSection: true }));
}

export function textOfPart(doc: Document, { name, isSection }: Part): string {
  return isSection ? doc.section(name) : doc.list(name).join(', ');
}

function differs(before: Document, after: Document, part: Part): boolean {
  return textOfPart(before, part) !== textOfPart(after, part);
}

/** The edited text with only these parts put back, so that the rest of the edit is kept. */
export function withPartsRestored(before: Document, after: Document, parts: Part[]): Document {
  const doc = after.copy();
  try {
    for (const { name, isSection } of parts) {
      if (!isSection) {
        const isList = name === 'blocks' || name === 'items';
        doc.setField(name, isList ? before.list(name) : before.field(name));
        continue;
      }
      const lines = before.lines(name).map(({ text }) => text);
      doc.setSection(name, '');
      doc.append(name, lines.filter(Boolean));
    }
  } catch (error) {
    if (!(error instanceof RoomsError)) throw error;
  }
  // An unclosed code fence or a repeated heading can keep a part from being put back.
  return parts.some((part) => differs(before, doc, part)) ? before : doc;
}
