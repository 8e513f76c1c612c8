import { refuse } from '../../src/base/errors.ts';

/** All that the host runs for another machine. None starts a program that the caller chose. */
const REMOTE_VERBS = [
  ...['status', 'show', 'brief', 'messages', 'ls', 'whoami', 'diff', 'leave'],
  ...['log', 'need', 'done', 'tell', 'ask', 'answer', 'withdraw', 'add', 'set', 'edit', 'review'],
];

export function requireRemoteVerb(name: string): void {
  if (REMOTE_VERBS.includes(name)) return;
  const fix = 'Ask the lead with `rooms tell`, or unset ROOMS_REMOTE to use a home here';
  refuse(`\`rooms ${name}\` runs only on the room's host. ${fix}.`, 'forbidden');
}
