import type { MemberRole } from '../room/activity.ts';

const READING = ['status', 'show', 'brief', 'messages', 'ls', 'whoami', 'diff', 'help'];
const WORKING = [...READING, 'log', 'need', 'done', 'tell', 'ask', 'answer', 'set', 'edit'];
const LEADING = [
  ...WORKING,
  ...['add', 'withdraw', 'drop', 'prd', 'rf', 'inbox', 'digest', 'pause', 'resume', 'close'],
  ...['spawn', 'open', 'up', 'peek', 'state', 'send', 'interrupt', 'stop', 'restart'],
  ...['review', 'merge', 'revert', 'sync', 'land', 'prune'],
];

/** The rooms commands that each role runs without a permission prompt. */
export const VERBS: Record<MemberRole, readonly string[]> = {
  lead: LEADING,
  worker: WORKING,
  seat: WORKING,
  guest: WORKING,
};
