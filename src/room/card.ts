import type { Document } from '../record/document.ts';
import { questionsOf } from './card-sections.ts';
import { type BaseRecord, idsIn, type Source, shortHash, timeIn, wordIn } from './record.ts';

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
  /** The owner decides it, rather than a role in the team. */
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
  const decider = doc.field('decider') || 'human';
  return {
    kind: 'card',
    id,
    file,
    doc,
    title: doc.field('title') || id,
    type: wordIn(doc, 'type', CARD_TYPES, TYPE_BY_PREFIX[id.charAt(0)] ?? 'decision'),
    status: wordIn(doc, 'status', CARD_STATUSES, 'open'),
    hardToUndo: doc.field('door').toLowerCase() === 'one',
    decider,
    isOwners: namesOwner(decider, human),
    defaultKey: doc.field('default').toLowerCase(),
    due: timeIn(doc, 'due'),
    pick: doc.field('pick').toLowerCase(),
    pickReason: doc.field('pick_reason'),
    blocks: idsIn(doc, 'blocks'),
    urgent: doc.field('urgent').replace(/^(?:no|false)$/i, ''),
    source: doc.field('source'),
    opened: timeIn(doc, 'opened'),
  };
}

export function namesOwner(decider: string, human: string): boolean {
  return ['human', 'owner', human.toLowerCase()].includes(decider.toLowerCase());
}

export function isUndecided(card: Card): boolean {
  return card.status === 'open' || card.status === 'provisional';
}

/** The owner asked a question on it, and has had no reply. */
export function waitsOnLead(card: Card): boolean {
  return isUndecided(card) && questionsOf(card.doc).at(-1)?.kind === 'Q';
}

/** A reversible call that applies by itself when it is due. */
export function isGoingAhead(card: Card): card is Card & { due: Date } {
  const hasDefault = card.defaultKey !== '' && card.due !== undefined;
  return card.status === 'provisional' && card.isOwners && hasDefault && !waitsOnLead(card);
}

/** Nothing happens to it until the owner acts. A call that lacks its default is one too. */
export function needsOwner(card: Card): boolean {
  return card.isOwners && isUndecided(card) && !waitsOnLead(card) && !isGoingAhead(card);
}

/** Its yes does something at once, so no agent may relay it. */
export function onlyOwnerAnswers(card: Card): boolean {
  const actsByItself = card.type !== 'refinement' && /^(?:budget|team)\b/.test(card.source);
  return card.type === 'prd' || card.type === 'land' || actsByItself;
}

/** Changes with any edit, unlike `updated`, which counts whole minutes. */
export function versionOf(doc: Document): string {
  return shortHash(doc.text);
}
