import * as z from 'zod/mini';
import { defineAction } from '../actions/action.ts';
import { adapterOf } from '../agents/registry.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { memberBoundTo } from '../sessions/conversation.ts';
import { labelOf, type Member } from '../sessions/member.ts';
import { recordUsage, type Usage } from '../sessions/spend.ts';

const amount = z.optional(z.number().check(z.gte(0)));
export const usageInput = z.object({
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

/** Takes the cost of a one-shot turn that has ended. Doing so twice adds nothing. */
export async function settleCost(context: Context, member: Member): Promise<void> {
  const { conversation, launch, backend } = member;
  if (!conversation || !launch?.oneShot) return;
  const costUsd = adapterOf(context.home.config(), backend).finalCost?.(conversation);
  await charge(context, member, { conversation: conversation.id, costUsd });
}

async function charge(context: Context, member: Member, usage: Usage): Promise<void> {
  const { before, after } = await recordUsage(context.home, member, usage);
  const cents = Math.round(after * 100) - Math.round(before * 100);
  if (cents === 0) return;
  if (member.role !== 'worker') return requestSweep(context);
  // Added to what the item says, which may be more than this state folder has seen.
  await changeRoom(context, member.room, async (change) => {
    const item = await change.item(labelOf(member));
    item.doc.setField('cost_usd', ((item.costUsd ?? 0) + cents / 100).toFixed(2));
    change.save(item);
  });
}
