// BRIEF.md, the room's charter, and now-head.md, the lead's current position.
import { splitTime } from '../base/time.ts';
import { type BaseRecord, namesIn, parseMoney, type Source, textIn, timeIn } from './record.ts';

export type Brief = BaseRecord<'brief'> & {
  repos: string[];
  /** The integration branch and its worktree, when `code:` names them. */
  code?: { branch: string; worktree?: string };
  leadSession: string;
  /** `lead: none`: a small job that runs without one, so none is started for it. */
  leadless: boolean;
  paused: boolean;
  closed?: { at?: Date; outcome: string };
  budgetUsd?: number;
};

export type NowHead = BaseRecord<'now'> & {
  phase: string;
  waiting: string;
  resume?: Date;
};

export function readBrief({ id, file, doc }: Source): Brief {
  const [branch, ...worktree] = textIn(doc, 'code').split(' at ');
  return {
    kind: 'brief',
    id,
    file,
    doc,
    title: doc.field('title'),
    repos: namesIn(doc, 'repos'),
    code: branch ? { branch, worktree: worktree.join(' at ') || undefined } : undefined,
    leadSession: textIn(doc, 'lead_session'),
    leadless: doc.field('lead').toLowerCase() === 'none',
    paused: textIn(doc, 'paused') !== '',
    closed: readClosed(textIn(doc, 'closed')),
    budgetUsd: parseMoney(doc.field('budget_usd')),
  };
}

export function readNowHead({ id, file, doc }: Source): NowHead {
  return {
    kind: 'now',
    id,
    file,
    doc,
    title: doc.field('phase'),
    phase: doc.field('phase'),
    waiting: textIn(doc, 'waiting'),
    resume: timeIn(doc, 'resume'),
  };
}

function readClosed(typed: string): Brief['closed'] {
  if (typed === '') return undefined;
  const { at, rest } = splitTime(typed);
  return { at, outcome: rest };
}
