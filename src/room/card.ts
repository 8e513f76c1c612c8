import type { Document } from '../record/document.ts';
import { type Option, optionsOf, questionsOf } from './card-sections.ts';
import {
  type BaseRecord,
  idsIn,
  type Source,
  shortHash,
  textIn,
  timeIn,
  wordIn,
} from './record.ts';

export const CARD_TYPES = [
  'decision',
  'premise',
  'ask',
  'todo',
  'prd',
  'refinement',
  'land',
] as const;
export const CARD_STATUSES = ['open', 'provisional', 'final', 'superseded'] as const;

export type CardType = (typeof CARD_TYPES)[number];
export type CardStatus = (typeof CARD_STATUSES)[number];

/** Text fields are empty when the record leaves them out. */
export type Card = BaseRecord<'card'> & {
  type: CardType;
  status: CardStatus;
  hardToUndo: boolean;
  decider: string;
  /** The owner decides it. That holds whatever `decider` says when its yes acts by itself. */
  isOwners: boolean;
  defaultKey: string;
  due?: Date;
  pick: string;
  pickReason: string;
  blocks: string[];
  urgent: string;
  /** What a yes acts on: `PRD.md`, `RF01`, `budget`. */
  source: string;
  opened?: Date;
};

const TYPE_BY_PREFIX: Record<string, CardType> = { P: 'premise', A: 'ask' };

/** @param human The owner's own name for the `decider` field, from `ROOMS_HUMAN`. */
export function readCard({ id, file, doc }: Source, human: string): Card {
  const decider = textIn(doc, 'decider') || 'human';
  const type = wordIn(doc, 'type', CARD_TYPES, TYPE_BY_PREFIX[id.charAt(0)] ?? 'decision');
  const source = doc.field('source');
  return {
    kind: 'card',
    id,
    file,
    doc,
    title: doc.field('title') || id,
    type,
    status: wordIn(doc, 'status', CARD_STATUSES, 'open'),
    hardToUndo: /^(?:one|1)\b/i.test(doc.field('door')),
    decider,
    isOwners:
      namesOwner(decider, human) || type === 'refinement' || onlyOwnerAnswers({ type, source }),
    defaultKey: letterOf(doc.field('default')),
    due: timeIn(doc, 'due'),
    pick: letterOf(textIn(doc, 'pick')),
    pickReason: doc.field('pick_reason'),
    blocks: idsIn(doc, 'blocks'),
    urgent: textIn(doc, 'urgent'),
    source,
    opened: timeIn(doc, 'opened'),
  };
}

export function namesOwner(decider: string, human: string): boolean {
  return ['human', 'owner', human.toLowerCase()].includes(decider.toLowerCase());
}

/** `B`, `b)` and `(b)` are all the option `b`. */
export function letterOf(typed: string): string {
  return typed
    .trim()
    .toLowerCase()
    .replace(/^\(?([a-z])[.)]$/, '$1');
}

const IMPLIED_OPTIONS: Partial<Record<CardType, string[]>> = {
  premise: ['Yes', 'No'],
  todo: ['Done', 'Not yet'],
  prd: ['Agree', 'Send it back'],
  refinement: ['Agree', 'Send it back'],
};

export function impliedOptions(type: CardType): string[] {
  return IMPLIED_OPTIONS[type] ?? [];
}

/** A card's options. One written by hand may leave out those that its type implies. */
export function choicesOf(card: Card): Option[] {
  const written = optionsOf(card.doc);
  if (written.length > 0) return written;
  return impliedOptions(card.type).map((label, index) => ({ key: index ? 'b' : 'a', label }));
}

export function isUndecided(card: Card): boolean {
  return card.status === 'open' || card.status === 'provisional';
}

/** The owner asked a question on it, and has had no reply. */
export function waitsOnLead(card: Card): boolean {
  return isUndecided(card) && questionsOf(card.doc).at(-1)?.kind === 'Q';
}

/** A reversible call with all that it takes to decide itself: a time, and one of its options. */
export function hasDefault(card: Card): card is Card & { due: Date } {
  if (card.status !== 'provisional' || !card.due || card.hardToUndo) return false;
  return !onlyOwnerAnswers(card) && choicesOf(card).some(({ key }) => key === card.defaultKey);
}

/** It applies by itself when it is due. */
export function isGoingAhead(card: Card): card is Card & { due: Date } {
  return card.isOwners && hasDefault(card) && !waitsOnLead(card);
}

/** Nothing happens to it until the owner acts. A call that lacks its default is one too. */
export function needsOwner(card: Card): boolean {
  return card.isOwners && isUndecided(card) && !waitsOnLead(card) && !isGoingAhead(card);
}

/** Its yes does something at once, so no agent may relay it. */
export function onlyOwnerAnswers(card: Pick<Card, 'type' | 'source'>): boolean {
  const actsByItself = card.type !== 'refinement' && /^(?:budget|team)\b/.test(card.source);
  return card.type === 'prd' || card.type === 'land' || actsByItself;
}

/** Changes with any edit, unlike `updated`, which counts whole minutes. */
export function versionOf(doc: Document): string {
  return shortHash(doc.text);
}
