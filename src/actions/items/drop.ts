import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { changeRoom } from '../../change/change.ts';
import { blockItem } from '../../items/progress.ts';
import { dismiss } from '../../launch/stop.ts';
import { dependentsOf } from '../../room/graph.ts';
import { isOpen, workerOf } from '../../room/item.ts';
import { defineAction } from '../action.ts';
import { recordId, roomName, text } from '../inputs.ts';

export const dropItem = defineAction({
  verb: 'drop',
  summary: 'Drop an item, stop its worker, and block what depends on it',
  input: z.object({ room: roomName, id: recordId, why: text }),
  async run(context, { room, id, why }): Promise<{ id: string; blocked: string[] }> {
    const blocked = await changeRoom(context, room, async (change) => {
      const whole = await change.room();
      const item = await change.item(id);
      if (!isOpen(item)) refuse(`${id} is ${item.state} already, so there is nothing to drop.`);
      item.doc.setField('state', 'dropped');
      change.log(item, `dropped: ${why}`);
      const dependents = dependentsOf(whole, id).filter(isOpen);
      for (const dependent of dependents) {
        blockItem(change, dependent, `${id} was dropped. Does this item still stand?`);
      }
      const ids = dependents.map((dependent) => dependent.id);
      const rest = ids.length > 0 ? `\nBlocked for you to decide: ${ids.join(', ')}` : '';
      const text = `${id} was dropped: ${why}${rest}`;
      change.announce({ to: 'lead', kind: 'warning', text, about: id, event: 'dropped' });
      return ids;
    });
    await dismiss(context, { room, member: workerOf({ id }), now: true });
    return { id, blocked };
  },
});
