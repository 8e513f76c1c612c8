// When to ask GitHub again. All of a host's pull requests are asked about together.
import { MINUTE } from '../base/time.ts';
import type { Schedule } from '../state/files/github.ts';
import { PULLS_PER_REQUEST } from './observe.ts';

const SHORTEST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 10 * MINUTE;
const LONGEST_WHILE_CHECKING_MS = 2 * MINUTE;
/** However many are open, that is at most 360 requests in an hour. */
const WAIT_PER_REQUEST_MS = 10_000;

/** How one round of asking went. */
export type Round = {
  hasChanged: boolean;
  hasRunningChecks: boolean;
  limitedUntil: number;
  problem?: string;
};

export function isDue(last: Schedule | undefined, following: string, now: number): boolean {
  return !last || last.following !== following || now >= last.nextAt;
}

/** The wait doubles for as long as nothing changes. */
export function scheduleAfter(
  last: Schedule | undefined,
  { hasChanged, hasRunningChecks, limitedUntil, problem }: Round,
  { following, count, now }: { following: string; count: number; now: number },
): Schedule {
  const doubled = hasChanged || last?.following !== following ? 0 : last.waitMs * 2;
  const waitMs = Math.max(
    Math.min(doubled, hasRunningChecks ? LONGEST_WHILE_CHECKING_MS : LONGEST_WAIT_MS),
    Math.ceil(count / PULLS_PER_REQUEST) * WAIT_PER_REQUEST_MS,
    SHORTEST_WAIT_MS,
  );
  return { nextAt: Math.max(now + waitMs, limitedUntil), waitMs, limitedUntil, following, problem };
}
