// The one line that tells a newcomer what to try next.
import { inboxOf } from '../src/snapshot/inbox.ts';
import type { Snapshot } from '../src/snapshot/snapshot.ts';
import { STORIES } from './story/index.ts';

export function guidance({ rooms }: Snapshot): string {
  const told = rooms.filter(({ room }) => STORIES.some((story) => story.room === room.name));
  const [first] = inboxOf(told).cards;
  const hasAnswered = told.some(({ room }) => room.cards.some(({ status }) => status === 'final'));
  const isWorking = told.some(({ room }) => room.items.some(({ state }) => state === 'doing'));

  if (told.length > 0 && told.every(({ room }) => room.brief.closed)) {
    return 'Both rooms landed. `q` quits, and removes it all.';
  }
  if (first?.kind === 'prompt') return 'A worker wants permission. In the Inbox, `a` allows.';
  if (first?.kind === 'land') return 'Only you move main. In the Inbox, `v` shows and `a` lands.';
  if (first && !hasAnswered) return 'Answer with a letter. You get five seconds to undo.';
  if (first) return 'The agents act on what you chose. Another card waits.';
  if (isWorking) return '`3` shows the agents, `Enter` sits in, `Ctrl+Q` returns.';
  return hasAnswered ? 'The leads are merging. `2` shows the board.' : 'Two leads are planning…';
}
