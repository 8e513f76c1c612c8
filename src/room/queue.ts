// The home's cap on workers, and the order in which those who wait get a slot.
import type { Config } from '../base/config.ts';
import type { Brief } from './brief.ts';

const JOBS_AT_ONCE = 10;

export type Slots = { cap: number; taken: number };
export type Waiter = { room: string; name: string; since: number };

export type RoomLoad = {
  running: number;
  /** How many more the room's own cap allows. */
  spare: number;
  waiting: Waiter[];
};

export function homeCap({ hallMonitor }: Config): number {
  return hallMonitor.maxAgents ?? Math.max(JOBS_AT_ONCE, hallMonitor.maxThreads);
}

/** Until `maxAgents` is set, led rooms have only their own caps, as scripts have come to expect. */
export function isUnderHomeCap({ hallMonitor }: Config, brief: Brief): boolean {
  return hallMonitor.maxAgents !== undefined || brief.leadless;
}

/** The room with the fewest workers goes first, then the longest wait, so no room starves another. */
export function inTurn(loads: RoomLoad[]): Waiter[] {
  return loads
    .flatMap(({ running, spare, waiting }) =>
      waiting
        .toSorted((a, b) => a.since - b.since)
        .slice(0, Math.max(spare, 0))
        .map((waiter, index) => ({ waiter, rank: running + index })),
    )
    .sort((a, b) => a.rank - b.rank || a.waiter.since - b.waiter.since)
    .map(({ waiter }) => waiter);
}

export function isFreeFor(place: number, { cap, taken }: Slots): boolean {
  return place <= cap - taken;
}
