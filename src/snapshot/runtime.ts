import { lastMessageId } from '../messages/log.ts';
import type { Message } from '../messages/message.ts';
import { unreadByOwner } from '../messages/unread.ts';
import type { Home } from '../record/home.ts';
import { type Activity, NO_ACTIVITY } from '../room/activity.ts';
import { readQuota } from '../sessions/quota.ts';
import { type RunningGate, runningGates } from '../workspace/gate-progress.ts';
import { type Conflict, knownConflicts } from '../workspace/radar.ts';
import { readActivity, type Scope } from './activity.ts';
import { cardsLeftOpen } from './open-cards.ts';

/** Everything about a room that is not in its records. Plain data, so it can be compared. */
export type Runtime = {
  activity: Activity;
  /** Changes whenever the room's log grows. */
  lastMessageId: number;
  /** What members have written to the owner and the owner has not read, oldest first. */
  unread: Message[];
  cardsLeftOpen: string[];
  gates: RunningGate[];
  /** Running items whose branches would conflict. */
  conflicts: Conflict[];
};

export const NO_RUNTIME: Runtime = {
  activity: NO_ACTIVITY,
  lastMessageId: 0,
  unread: [],
  cardsLeftOpen: [],
  gates: [],
  conflicts: [],
};

export async function readRuntimes(
  home: Home,
  names: string[],
  scope?: Scope,
): Promise<Map<string, Runtime>> {
  const activities = await readActivity(home, names, scope);
  const quota = readQuota(home);
  return new Map(
    names.map((name) => [
      name,
      {
        activity: { ...(activities.get(name) ?? NO_ACTIVITY), ...(quota && { quota }) },
        lastMessageId: lastMessageId(home, name),
        unread: unreadByOwner(home, name),
        cardsLeftOpen: cardsLeftOpen(home, name),
        gates: runningGates(home, name),
        conflicts: knownConflicts(home, name),
      },
    ]),
  );
}
