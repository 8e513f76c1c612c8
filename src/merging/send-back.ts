import { shorten } from '../base/text.ts';
import { memberIn } from '../change/actor.ts';
import type { Change } from '../change/change.ts';
import type { SentBack } from '../messages/message.ts';
import { type Item, workerOf } from '../room/item.ts';

/** Returns an item to `doing`. The log and the lead get `reason`, and its worker `advice` too. */
export function sendBack(change: Change, item: Item, why: SentBack, advice = ''): void {
  const { reason } = why;
  const { id } = item;
  item.doc.setField('state', 'doing');
  if (item.merged) item.doc.setField('merged', '');
  change.log(item, `sent back: ${reason}`);
  const news = { kind: 'warning', about: id, event: 'returned' } as const;
  const again = `When that is dealt with and committed, run \`rooms done ${change.name} ${id}\` again.`;
  const text = [`${id} is back with you: ${reason}`, advice, again].filter(Boolean).join('\n\n');
  change.announce({ ...news, to: workerOf(item), text, sent_back: why });
  if (memberIn(change.context.actor, change.name) === 'lead') return;
  change.announce({ ...news, to: 'lead', text: `${id} was sent back: ${shorten(reason, 500)}` });
}
