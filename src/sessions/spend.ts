// What the agents say they have spent. These are their own estimates, not a bill.

import type { Usage } from '../agents/common/hooks.ts';
import { withLock } from '../base/locks.ts';
import { ownValue } from '../base/own-value.ts';
import type { Paths } from '../base/paths.ts';
import { type Spend, spendFile } from '../state/files/members.ts';
import { locks } from '../state/locks.ts';
import type { MemberKey } from './member.ts';

export function readSpend(paths: Paths, room: string): Spend {
  const empty = { total: 0, members: {}, days: {}, conversations: {}, contextPercent: {} };
  return spendFile(paths, room).read() ?? empty;
}

export function dayOf(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const sum = (a: number | undefined, b: number) => Math.round(((a ?? 0) + b) * 1e6) / 1e6;

/** Storing anything else, even NaN, would make the whole file fail its schema. */
const isNumber = (value: unknown): value is number => Number.isFinite(value);

/** Takes a conversation's running total, and gives the member's own before and after it. */
export function recordUsage(
  paths: Paths,
  member: MemberKey,
  usage: Usage,
): Promise<{ before: number; after: number }> {
  return withLock(locks.spend(paths, member.room), () => {
    const spend = readSpend(paths, member.room);
    const stored = JSON.stringify(spend);
    const before = ownValue(spend.members, member.name) ?? 0;
    const last = ownValue(spend.conversations, usage.conversation) ?? 0;
    const costUsd = isNumber(usage.costUsd) ? usage.costUsd : last;
    // A conversation that was killed resumes from a lower total, and counts on from there.
    const added = Math.max(0, costUsd - last);
    const today = dayOf(new Date());
    spend.conversations[usage.conversation] = costUsd;
    spend.total = sum(spend.total, added);
    spend.members[member.name] = sum(before, added);
    spend.days[today] = sum(spend.days[today], added);
    if (isNumber(usage.contextPercent)) spend.contextPercent[member.name] = usage.contextPercent;
    if (JSON.stringify(spend) !== stored) spendFile(paths, member.room).write(spend);
    return { before, after: sum(before, added) };
  });
}
