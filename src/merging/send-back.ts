import { shorten } from '../base/text.ts';
import { memberIn } from '../change/actor.ts';
import type { Change } from '../change/change.ts';
import { type Item, workerOf } from '../room/item.ts';

/** How the reason starts whenever a merge has failed. */
export const MERGE_FAILURE = 'It did not merge';

/** Returns an item to `doing`. The log and the lead get `reason`, and its worker `advice` too. */
export function sendBack(change: Change, item: Item, reason: string, advice = ''): void {
  const { id } = item;
  item.doc.setField('state', 'doing');
  if (item.merged) item.doc.setField('merged', '');
  change.log(item, `sent back: ${reason}`);
  const news = { kind: 'warning', about: id, event: 'returned' } as const;
  const again = `When that is dealt with and committed, run \`rooms done ${change.name} ${id}\` again.`;
  const text = [`${id} is back with you: ${reason}`, advice, again].filter(Boolean).join('\n\n');
  change.announce({ ...news, to: workerOf(item), text });
  if (memberIn(change.context.actor, change.name) === 'lead') return;
  change.announce({ ...news, to: 'lead', text: `${id} was sent back: ${shorten(reason, 500)}` });
}
