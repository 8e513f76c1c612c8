// The quota of the subscription that this machine's agents share, as they last reported it.
import type { Usage } from '../agents/common/hooks.ts';
import { MINUTE } from '../base/time.ts';
import type { Home } from '../record/home.ts';
import { type Quota, WINDOWS } from '../room/quota.ts';
import { quotaFile } from '../state/files/project.ts';

/** Two reports of one window may differ a little in when it resets. */
const SAME_WINDOW_MS = 10 * MINUTE;

/** A window that has reset is left out. */
export function readQuota(home: Home, now: Date = new Date()): Quota | undefined {
  const windows = WINDOWS.flatMap((name) => {
    const { usedPercent = 0, resetsAt = 0 } = quotaFile(home, name).read() ?? {};
    if (resetsAt <= now.getTime()) return [];
    const window = {
      used_percentage: usedPercent,
      resets_at: new Date(resetsAt).toISOString(),
      holds_queue: usedPercent >= home.config().holdQueueAt[name],
    };
    return [[name, window] as const];
  });
  return windows.length > 0 ? Object.fromEntries(windows) : undefined;
}

/**
 * An idle session repeats what it last heard, so a report that is not `isFresh` may only move the
 * quota forward. A fresh one may also lower it, as after a change of plan or account.
 * Gives true if anything changed.
 */
export function recordQuota(home: Home, reported: Usage['quota'], isFresh: boolean): boolean {
  let hasChanged = false;
  for (const name of WINDOWS) {
    const reading = reported?.[name];
    if (!reading || reading.resetsAt <= Date.now()) continue;
    const file = quotaFile(home, name);
    const { usedPercent = 0, resetsAt = 0 } = file.read() ?? {};
    const isSameWindow = Math.abs(reading.resetsAt - resetsAt) < SAME_WINDOW_MS;
    if (isSameWindow && reading.usedPercent === usedPercent) continue;
    const isForward = isSameWindow
      ? reading.usedPercent > usedPercent
      : reading.resetsAt > resetsAt;
    if (!isForward && !isFresh) continue;
    file.write(reading);
    hasChanged = true;
  }
  return hasChanged;
}
