// What the owner's answer does on a land, budget or team card.

import type { Context } from '../change/context.ts';
import type { Card } from '../room/card.ts';
import { TEAM_FILE } from '../team/team.ts';

export type CardAnswer = { room: string; card: Card; choice: string };

/**
 * Runs before the answer is written, outside the room's lock. Refusing leaves the card open.
 * @returns A sentence on what was done, for the lead and the owner.
 */
export async function beforeAnswer(
  context: Context,
  { room, card, choice }: CardAnswer,
): Promise<string | undefined> {
  if (choice !== 'a') return undefined;
  // Loaded on demand, since most answers are to none of these.
  if (card.type === 'land')
    return (await import('../merging/land.ts')).landFromCard(context, room, card);
  if (card.source === 'budget')
    return (await import('../project/budget.ts')).raiseBudget(context, room, card);
  if (card.source !== TEAM_FILE) return undefined;
  return (await import('../project/approval.ts')).approveFromCard(context, room, card);
}

/** Runs once the answer is recorded. If a job's next step fails, the sweeper tries and reports it. */
export async function afterAnswer(context: Context, { room, card }: CardAnswer): Promise<void> {
  if (card.type !== 'land') return;
  const { advanceJob } = await import('../merging/job.ts');
  await advanceJob(context, room).catch(() => {});
}
