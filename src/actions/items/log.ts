import * as z from 'zod/mini';
import { changeRoom } from '../../change/change.ts';
import { requireFits } from '../../change/writes.ts';
import { defineAction } from '../action.ts';
import { recordId, roomName, text } from '../inputs.ts';

export const logLine = defineAction({
  verb: 'log',
  summary: "Add a line to an item's log",
  input: z.object({ room: roomName, id: recordId, text }),
  run: (context, { room, id, text }) =>
    changeRoom(context, room, async (change): Promise<{ id: string }> => {
      const item = await change.item(id);
      change.log(item, text);
      requireFits(room, item);
      return { id };
    }),
});
