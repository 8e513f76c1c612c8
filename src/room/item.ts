import { refuse } from '../base/errors.ts';
import { HOUR, parseDuration } from '../base/time.ts';
import {
  type BaseRecord,
  idsIn,
  namesIn,
  parseMoney,
  type Source,
  textIn,
  timeIn,
  wordIn,
} from './record.ts';

const ITEM_STATES = ['todo', 'doing', 'blocked', 'review', 'done', 'dropped'] as const;
export type ItemState = (typeof ITEM_STATES)[number];

/** `reviews: all`, spelled as an id is. */
export const ALL_WORK = 'ALL';

/** On an item that went back with a conflict, which rooms merges when it is handed in again. */
export const MERGE_AGAIN = 'merge_again';

/** Text fields are empty when the record leaves them out. */
export type Item = BaseRecord<'item'> & {
  state: ItemState;
  owner: string;
  tier: string;
  dependsOn: string[];
  locks: string[];
  isResearch: boolean;
  /** The owner talks to its worker, who owes no report. */
  isChat: boolean;
  capHours?: number;
  agent: string;
  waiting: string;
  /** It judges the item that `reviews` names or, without one, the room's combined work. */
  isReview: boolean;
  reviews?: string;
  started?: Date;
  merged: string;
  mergesAgain: boolean;
  costUsd?: number;
};

export function readItem({ id, file, doc }: Source): Item {
  const [reviews] = idsIn(doc, 'reviews');
  return {
    kind: 'item',
    id,
    file,
    doc,
    title: doc.field('title') || id,
    state: wordIn(doc, 'state', ITEM_STATES, 'todo'),
    owner: doc.field('owner'),
    tier: textIn(doc, 'tier'),
    dependsOn: idsIn(doc, 'depends_on'),
    locks: namesIn(doc, 'locks'),
    isResearch: doc.field('kind').toLowerCase() === 'research',
    isChat: doc.field('kind').toLowerCase() === 'chat',
    capHours: parseHours(doc.field('cap_h')),
    agent: textIn(doc, 'agent'),
    waiting: textIn(doc, 'waiting'),
    isReview: reviews !== undefined,
    reviews: reviews === ALL_WORK ? undefined : reviews,
    started: timeIn(doc, 'started'),
    merged: textIn(doc, 'merged'),
    mergesAgain: doc.field(MERGE_AGAIN) !== '',
    costUsd: parseMoney(doc.field('cost_usd')),
  };
}

export function parseHours(typed: string): number | undefined {
  const length = parseDuration(typed, HOUR);
  return length ? Math.ceil((length / HOUR) * 1000) / 1000 : undefined;
}

export function isOpen(item: Item): boolean {
  return item.state !== 'done' && item.state !== 'dropped';
}

/** The member name of an item's worker: `t01`. */
export function workerOf(item: { id: string }): string {
  return item.id.toLowerCase();
}

export function hoursIn(typed: string): number {
  return (
    parseHours(typed) ??
    refuse(`The cap "${typed}" is no length of time. Write hours, like 2, 0.5 or 90m.`, 'usage')
  );
}
