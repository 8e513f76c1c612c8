import type { Usage } from '../agents/common/hooks.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { driverOf } from '../sessions/driver.ts';
import { labelOf, type Member } from '../sessions/member.ts';
import { recordUsage } from '../sessions/spend.ts';

/** Takes the cost of a one-shot turn that has ended. Doing so twice adds nothing. */
export async function settleCost(context: Context, member: Member): Promise<void> {
  const { conversation, launch } = member;
  if (!conversation || !launch?.oneShot) return;
  const costUsd = (await driverOf(context.home, member)).finalCost?.(conversation);
  await charge(context, member, { conversation: conversation.id, costUsd });
}

/**
 * Records a conversation's running totals, and adds a worker's new cost to its item.
 * Gives true if it has spent anything since its last report.
 */
export async function charge(context: Context, member: Member, usage: Usage): Promise<boolean> {
  const { before, after } = await recordUsage(context.home, member, usage);
  const cents = Math.round(after * 100) - Math.round(before * 100);
  if (cents > 0) await addCost(context, member, cents);
  return after > before;
}

async function addCost(context: Context, member: Member, cents: number): Promise<void> {
  if (member.role !== 'worker') return requestSweep(context);
  // Add to the item's own figure, which may include cost that this state folder never saw.
  await changeRoom(context, member.room, async (change) => {
    const item = await change.item(labelOf(member));
    item.doc.setField('cost_usd', ((item.costUsd ?? 0) + cents / 100).toFixed(2));
    change.save(item);
  });
}
