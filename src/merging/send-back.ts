import { shorten } from '../base/text.ts';
import { memberIn } from '../change/actor.ts';
import type { Change } from '../change/change.ts';
import { messagesAfter } from '../messages/log.ts';
import type { SentBack } from '../messages/message.ts';
import { type Item, MERGE_AGAIN, workerOf } from '../room/item.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { staysStopped } from '../sessions/life.ts';
import { readMember } from '../sessions/member.ts';
import { reopenWork } from './reopen-work.ts';

/** After this many conflicts in one item, the lead should look. */
const MOST_CONFLICTS = 3;

/** Returns an item to `doing`. The log and the lead get `reason`, and its worker `advice` too. */
export async function sendBack(
  change: Change,
  item: Item,
  why: SentBack,
  advice = '',
  { isQuiet = false } = {},
): Promise<void> {
  const { reason } = why;
  const { id } = item;
  const room = await change.room();
  item.doc.setField('state', 'doing');
  change.log(item, `sent back: ${reason}`);
  reopenWork(change, room, item);
  const mergesAgain = why.conflicts && !hasNoLead(room) && conflictsOf(change, id) < MOST_CONFLICTS;
  if (mergesAgain) item.doc.setField(MERGE_AGAIN, 'yes');

  const news = { kind: 'warning', about: id, event: 'returned' } as const;
  const again =
    'Its Result and ticks are cleared. When that is dealt with and committed, report on the whole ' +
    `item again: \`rooms done ${change.name} ${id} --tick all --done "…" --unverified "…" --next "none (…)"\`.`;
  const text = [`${id} is back with you: ${reason}`, advice, !item.isReview && again]
    .filter(Boolean)
    .join('\n\n');
  change.announce({ ...news, to: workerOf(item), text, sent_back: why });
  if (memberIn(change.context.actor, change.name) === 'lead') return;
  const summary = `${id} was sent back: ${shorten(reason, 500)}`;
  change.announce({
    ...news,
    to: 'lead',
    text: summary,
    quiet: mergesAgain || isQuiet || undefined,
  });
}

/** Whether a message is enough to set an item's worker going. */
export function wakesOnMessage({ context, name }: Change, item: Item): boolean {
  const member = readMember(context.home, name, workerOf(item));
  return member?.launch !== undefined && !staysStopped(member);
}

function conflictsOf({ context, name }: Change, id: string): number {
  return messagesAfter(context.home, name, 0).filter(
    ({ about, sent_back }) => about === id && sent_back?.conflicts,
  ).length;
}
