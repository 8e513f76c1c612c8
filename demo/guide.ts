// The one line that tells a newcomer what to try next.
import { inboxOf } from '../src/snapshot/inbox.ts';
import type { Snapshot } from '../src/snapshot/snapshot.ts';
import { FEATURE } from './story/feature.ts';
import { isTheJob, wasSentBack } from './story/job.ts';

export function guidance({ rooms }: Snapshot): string {
  const told = rooms.filter(({ room }) => room.name === FEATURE.room || isTheJob(room));
  const [first] = inboxOf(told).cards;
  const job = told.find(({ room }) => room.name === first?.room && isTheJob(room))?.room;
  const hasAnswered = told.some(({ room }) => room.cards.some(({ status }) => status === 'final'));
  const isWorking = told.some(({ room }) => room.items.some(({ state }) => state === 'doing'));

  if (told.length > 0 && told.every(({ room }) => room.brief.closed)) {
    return 'It is all on main. `J` starts a job. `q` quits and removes it all.';
  }
  if (job && wasSentBack(job)) return 'The job is back. `v` shows only the rework, and `a` lands.';
  if (job) return '"1 minutes"? `v` for the diff, `c` on the line, `s` to send it back.';
  if (first?.kind === 'prompt') return 'A worker wants permission. In the Inbox, `a` allows.';
  if (first?.kind === 'land') return 'Only you move main. In the Inbox, `v` shows and `a` lands.';
  if (first) return 'Answer with a letter. You get five seconds to undo.';
  if (isWorking) return '`3` shows the agents, `Enter` sits in, `Ctrl+Q` returns.';
  return hasAnswered
    ? 'Finished work is being merged. `2` shows the board.'
    : 'The lead is planning…';
}
