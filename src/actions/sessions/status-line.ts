import * as z from 'zod/mini';
import { usageInput, usageReported } from '../../launch/usage.ts';
import { readRoomView } from '../../snapshot/snapshot.ts';
import { statusLine as lineFor } from '../../snapshot/summary.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export const statusLine = defineAction({
  verb: 'hook',
  summary: "Note a conversation's spend, and give its room in one line.",
  input: z.object({ room: z.optional(roomName), usage: z.optional(usageInput) }),
  async run(context, { room: named, usage }): Promise<{ line: string }> {
    const own = usage && (await usageReported(context, usage)).room;
    const room = named ?? own;
    return { line: room ? lineFor(await readRoomView(context.home, room)) : '' };
  },
});
