import * as z from 'zod/mini';
import { requestSweep } from '../../change/sweep-request.ts';
import { charge } from '../../launch/usage.ts';
import { memberBoundTo } from '../../sessions/conversation.ts';
import { recordQuota } from '../../sessions/quota.ts';
import { LOCAL } from '../../sessions/targets.ts';
import { readRoomView } from '../../snapshot/snapshot.ts';
import { statusLine as lineFor } from '../../snapshot/summary.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

const amount = z.optional(z.number().check(z.gte(0)));
const window = z.optional(z.object({ usedPercent: z.number(), resetsAt: z.number() }));
const usageInput = z.object({
  conversation: z.string(),
  costUsd: amount,
  contextPercent: amount,
  quota: z.optional(z.object({ five_hour: window, seven_day: window })),
});

export const usageReported = defineAction({
  verb: 'hook',
  summary: "Note a conversation's running cost, how full its context is, and the quota.",
  input: usageInput,
  async run(context, usage): Promise<{ room?: string }> {
    const member = memberBoundTo(context.home, usage.conversation);
    const hasSpent = member ? await charge(context, member, usage) : false;
    // Another machine may be logged in to another account.
    const isHere = context.actor.kind !== 'remote' && (member?.target ?? LOCAL) === LOCAL;
    if (isHere && recordQuota(context.home, usage.quota, hasSpent) && member) requestSweep(context);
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
