import * as z from 'zod/mini';
import { charge } from '../../launch/usage.ts';
import { memberBoundTo } from '../../sessions/conversation.ts';
import { readRoomView } from '../../snapshot/snapshot.ts';
import { statusLine as lineFor } from '../../snapshot/summary.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

const amount = z.optional(z.number().check(z.gte(0)));
const usageInput = z.object({
  conversation: z.string(),
  costUsd: amount,
  contextPercent: amount,
});

export const usageReported = defineAction({
  verb: 'hook',
  summary: "Note a conversation's running cost and how full its context is.",
  input: usageInput,
  async run(context, usage): Promise<{ room?: string }> {
    const member = memberBoundTo(context.home, usage.conversation);
    if (member) await charge(context, member, usage);
    return { room: member?.room };
  },
});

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
