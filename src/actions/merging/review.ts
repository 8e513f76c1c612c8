import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import { memberIn } from '../../change/actor.ts';
import { changeRoom } from '../../change/change.ts';
import { sendBack } from '../../merging/send-back.ts';
import { workerOf } from '../../room/item.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { defineAction } from '../action.ts';
import { flag, recordId, roomName, text } from '../inputs.ts';

export const reviewItem = defineAction({
  verb: 'review',
  summary: 'Accept an item that is in review, or send it back to its worker',
  input: z.object({ room: roomName, id: recordId, accept: flag, changes: z.optional(text) }),
  async run(context, { room, id, accept, changes }) {
    if (Boolean(accept) === Boolean(changes)) {
      refuse('Give either --accept or --changes "<what to change>".', 'usage');
    }
    return changeRoom(context, room, async (change) => {
      refuseOn(closedObjection(await change.room()));
      const item = await change.item(id);
      if (memberIn(context.actor, room) === workerOf(item)) {
        refuse(`A worker cannot review its own item. Leave ${id} to the lead.`, 'forbidden');
      }
      if (item.state !== 'review' && !(changes && item.state === 'done')) {
        refuse(
          `${id} is ${item.state}, not in review. Its worker puts it there with \`rooms done --review\`.`,
        );
      }
      if (changes) {
        await sendBack(change, item, { cause: 'review', reason: changes });
        return { id, state: 'doing', summary: `${id} is back with its worker.` };
      }
      item.doc.setField('state', 'done');
      change.log(item, 'accepted in review');
      const summary = `${id} is accepted and done.`;
      change.announce({ to: 'lead', kind: 'status', text: summary, about: id, event: 'accepted' });
      return { id, state: 'done', summary };
    });
  },
});
