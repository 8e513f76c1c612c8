import type { Document } from '../record/document.ts';
import {
  CARD_KINDS,
  type CardKind,
  type CardType,
  defaultTypeFor,
  STORED_TYPES,
  typeFromStored,
} from './card-kinds.ts';
import { OPTION_KEYS, type Option, optionsOf, questionsOf } from './card-sections.ts';
import {
  type BaseRecord,
  idsIn,
  type Source,
  shortHash,
  textIn,
  timeIn,
  wordIn,
} from './record.ts';

const CARD_STATUSES = ['open', 'provisional', 'final', 'superseded'] as const;

/** Text fields are empty when the record leaves them out. */
export type Card = BaseRecord<'card'> & {
  /** Its row in the table of kinds. */
  type: CardType;
  status: (typeof CARD_STATUSES)[number];
  hardToUndo: boolean;
  decider: string;
  /** The owner decides it, because `decider` or its kind says so. */
  isOwners: boolean;
  defaultKey: string;
  due?: Date;
  pick: string;
  pickReason: string;
  blocks: string[];
  urgent: string;
  /** What it is about: `PRD.md`, `RF01`, `T03`. */
  source: string;
  opened?: Date;
};

/** @param human The owner's own name for the `decider` field, from `ROOMS_HUMAN`. */
export function readCard({ id, file, doc }: Source, human: string): Card {
  const decider = textIn(doc, 'decider') || 'human';
  const source = doc.field('source');
  const type = typeFromStored(wordIn(doc, 'type', STORED_TYPES, defaultTypeFor(id)), source);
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
    isOwners: namesOwner(decider, human) || CARD_KINDS[type].answeredBy !== 'decider',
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

export function kindOf(card: Card): CardKind {
  return CARD_KINDS[card.type];
}

/** A card's options. One written by hand may leave out those that its kind implies. */
export function choicesOf(card: Card): Option[] {
  const written = optionsOf(card.doc);
  if (written.length > 0) return written;
  const { options = [] } = kindOf(card);
  return options.map((label, index) => ({ key: OPTION_KEYS.charAt(index), label }));
}

/** What the owner may write on it. A card with no options can only be answered in words. */
export function wordsTakenBy(card: Card): CardKind['words'] {
  return choicesOf(card).length === 0 ? 'answer' : kindOf(card).words;
}

/** The id of the record that it asks the owner to agree. */
export function documentIdOf(card: Card): string | undefined {
  const { document } = kindOf(card);
  if (document === 'prd') return 'PRD';
  return document === 'source' ? card.source : undefined;
}

export function isYes(card: Card, choice: string): boolean {
  return choice === 'a' || choice === kindOf(card).secondYes;
}

export function isUndecided(card: Card): boolean {
  return card.status === 'open' || card.status === 'provisional';
}

/** The owner asked a question on it, and has had no reply. */
export function waitsOnLead(card: Card): boolean {
  return isUndecided(card) && !card.edit && questionsOf(card.doc).at(-1)?.kind === 'Q';
}

/** A reversible call that has a due time, and a default that is one of its options. */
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

/** Its yes does something at once, or its file was edited, so it takes the owner in person. */
export function onlyOwnerAnswers(card: Card): boolean {
  return kindOf(card).answeredBy === 'owner' || card.edit !== undefined;
}

/** Changes with any edit, unlike `updated`, which counts whole minutes. */
export function versionOf(doc: Document): string {
  return shortHash(doc.text);
}
