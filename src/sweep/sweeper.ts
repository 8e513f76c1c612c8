// The sweeper: one per home, chosen by a lock. It starts when there is work and ends without any.
import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '../base/locks.ts';
import { MINUTE } from '../base/time.ts';
import { watchTree } from '../base/watch-tree.ts';
import { SWEEP } from '../change/actor.ts';
import { contextFor } from '../change/context.ts';
import { sweeperLock, sweepWantedFile } from '../change/sweep-request.ts';
import { isRinging, silence } from '../messages/bell.ts';
import type { Home } from '../record/home.ts';
import { LiveSnapshot } from '../snapshot/live.ts';
import { readSnapshot } from '../snapshot/snapshot.ts';
import { allDuties } from './duties.ts';
import { DutyRunner } from './duty-runner.ts';

const TICK_MS = 15_000;
const LOCK_RETRY_MS = 1000;
const SHORTEST_WAIT_MS = 50;

/** One pass by hand, in order, so that the commit at the end holds everything. */
export async function sweepOnce(home: Home): Promise<void> {
  const context = contextFor(home, SWEEP);
  for (const duty of allDuties()) {
    const snapshot = await readSnapshot(home);
    await new DutyRunner(duty).start({ context, snapshot, byHand: true, wokeUp: true });
    await duty.stop?.();
  }
}

/** Sweeps until nothing is left to wait for. Returns at once when another sweeper runs. */
export async function sweepWhileNeeded(home: Home): Promise<void> {
  // A command that saw the lock held started no sweeper, so look again after releasing it.
  while ((await holdAndSweep(home)) && isRinging(sweepWantedFile(home)));
}

/** Takes the job whenever it is free, and keeps it until the signal. For `rooms serve`. */
export async function sweepUntil(home: Home, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await holdAndSweep(home, signal);
    await sleep(LOCK_RETRY_MS, undefined, { signal }).catch(() => {});
  }
}

async function holdAndSweep(home: Home, signal?: AbortSignal): Promise<boolean> {
  const release = tryLock(sweeperLock(home));
  if (!release) return false;
  try {
    await new Sweeper(home, await LiveSnapshot.open(home), signal).run();
  } finally {
    release();
  }
  return true;
}

class Sweeper {
  readonly #home: Home;
  readonly #live: LiveSnapshot;
  readonly #signal: AbortSignal | undefined;
  readonly #runners = allDuties().map((duty) => new DutyRunner(duty));
  #isPassWanted = true;
  #lastPassAt = 0;
  #endWait = () => {};

  constructor(home: Home, live: LiveSnapshot, signal: AbortSignal | undefined) {
    this.#home = home;
    this.#live = live;
    this.#signal = signal;
  }

  async run(): Promise<void> {
    const stopListening = this.#listen();
    try {
      // A home that has been deleted must not be made again by a leftover sweeper.
      while (!this.#signal?.aborted && existsSync(sweeperLock(this.#home))) {
        if (this.#isPassWanted || Date.now() >= this.#nextPassAt()) await this.#pass();
        else if (!this.#signal && this.#isDone()) break;
        else await this.#wait();
      }
    } finally {
      stopListening();
      this.#live.close();
      await Promise.all(this.#runners.map(({ running }) => running));
      await Promise.all(this.#runners.map(({ duty }) => duty.stop?.()));
    }
  }

  #listen(): () => void {
    const wantPass = () => {
      this.#isPassWanted = true;
      this.#endWait();
    };
    const mark = sweepWantedFile(this.#home);
    mkdirSync(dirname(mark), { recursive: true });
    this.#live.subscribe(wantPass);
    this.#signal?.addEventListener('abort', wantPass, { once: true });
    return watchTree(
      dirname(mark),
      () => false,
      () => (isRinging(mark) || !existsSync(dirname(mark))) && wantPass(),
    );
  }

  async #pass(): Promise<void> {
    silence(sweepWantedFile(this.#home));
    const snapshot = await this.#live.refresh();
    this.#isPassWanted = isRinging(sweepWantedFile(this.#home));
    const wokeUp = Date.now() - this.#lastPassAt > 2 * MINUTE;
    this.#lastPassAt = Date.now();
    if (!existsSync(sweeperLock(this.#home))) return;
    const pass = { context: contextFor(this.#home, SWEEP), snapshot, byHand: false, wokeUp };
    for (const runner of this.#runners) void runner.start(pass).then(() => this.#endWait());
  }

  #nextPassAt(): number {
    const asked = this.#runners
      .filter(({ running }) => !running)
      .map(({ outlook }) => outlook.nextAt?.getTime() ?? Number.POSITIVE_INFINITY);
    const soonest = Math.min(this.#lastPassAt + TICK_MS, ...asked);
    return Math.max(soonest, this.#lastPassAt + SHORTEST_WAIT_MS);
  }

  #isDone(): boolean {
    return this.#runners.every(
      ({ running, outlook }) => !running && !outlook.waiting && !outlook.nextAt,
    );
  }

  #wait(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.#nextPassAt() - Date.now());
      this.#endWait = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
