// Someone has already chosen to merge an item that went back with a conflict, so once its worker
// has resolved that, rooms merges it without spending a turn of the lead.
import { explain } from '../base/errors.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { MERGE_AGAIN } from '../room/item.ts';
import { isDueToMergeAgain } from '../room/next-steps.ts';
import { mergeInOrder } from './merge.ts';

/** Tries once. A merge that cannot be tried is handed to the lead, with the cause. */
export async function mergeAgain(context: Context, room: string, id: string): Promise<void> {
  const isDue = await changeRoom(context, room, async (change) =>
    isDueToMergeAgain(await change.item(id)),
  );
  if (!isDue) return;
  try {
    await mergeInOrder(context, room, [id]);
  } catch (error) {
    await changeRoom(context, room, async (change) => {
      const item = await change.item(id);
      if (!isDueToMergeAgain(item)) return;
      item.doc.setField(MERGE_AGAIN, '');
      change.log(item, 'could not be merged again');
      const cause = `${id} is done again, but it could not be merged. ${explain(error)}`;
      const text = `${cause}\nThen run \`rooms merge ${room} ${id}\`.`;
      change.announce({ to: 'lead', kind: 'warning', text, about: id, event: 'conflict' });
    });
  }
}
