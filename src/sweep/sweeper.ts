// The sweeper: one per home, chosen by a lock. It starts when there is work and ends without any.

import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from '../base/locks.ts';
import { isSuperseded } from '../base/plugin-copy.ts';
import { MINUTE } from '../base/time.ts';
import { watchTree } from '../base/watch-tree.ts';
import { startSweeper } from '../change/sweep-request.ts';
import { isRinging, silence } from '../messages/bell.ts';
import type { Home } from '../record/home.ts';
import type { LoadFrontEnds } from '../remote/host/answers.ts';
import { LiveSnapshot } from '../snapshot/live.ts';
import { sweepWantedFile } from '../state/files/home.ts';
import { locks } from '../state/locks.ts';
import { Sweep } from './sweep.ts';

const TICK_MS = 15_000;
const LOCK_RETRY_MS = 1000;
const SHORTEST_WAIT_MS = 50;

export function sweepOnce(home: Home, loadFrontEnds: LoadFrontEnds): Promise<void> {
  return new Sweep(home, loadFrontEnds).runByHand();
}

/** Sweeps until nothing is left to wait for. Returns at once when another sweeper runs. */
export async function sweepWhileNeeded(home: Home, loadFrontEnds: LoadFrontEnds): Promise<void> {
  // A command that saw the lock held started no sweeper, so look again after releasing it.
  while (await holdAndSweep(home, loadFrontEnds)) {
    if (isSuperseded(home)) return startSweeper(home);
    if (!isRinging(sweepWantedFile(home).path)) return;
  }
}

/** Becomes the sweeper once the lock is free, and sweeps until the signal. For `rooms serve`. */
export async function sweepUntil(
  home: Home,
  loadFrontEnds: LoadFrontEnds,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    await holdAndSweep(home, loadFrontEnds, signal);
    await sleep(LOCK_RETRY_MS, undefined, { signal }).catch(() => {});
  }
}

async function holdAndSweep(
  home: Home,
  loadFrontEnds: LoadFrontEnds,
  signal?: AbortSignal,
): Promise<boolean> {
  const release = tryLock(locks.sweeper(home));
  if (!release) return false;
  try {
    // The file may be deleted with the state folder, and another sweeper then locks a new one.
    const lockFile = () => statSync(locks.sweeper(home), { throwIfNoEntry: false })?.ino;
    const held = lockFile();
    const holdsLock = () => held !== undefined && lockFile() === held;
    await new Sweeper(home, await LiveSnapshot.open(home), loadFrontEnds, holdsLock, signal).run();
  } finally {
    release();
  }
  return true;
}

class Sweeper {
  readonly #home: Home;
  readonly #live: LiveSnapshot;
  readonly #signal: AbortSignal | undefined;
  readonly #holdsLock: () => boolean;
  readonly #sweep: Sweep;
  #isPassWanted = true;
  #lastPassAt = 0;
  #endWait = () => {};

  constructor(
    home: Home,
    live: LiveSnapshot,
    loadFrontEnds: LoadFrontEnds,
    holdsLock: () => boolean,
    signal?: AbortSignal,
  ) {
    this.#home = home;
    this.#holdsLock = holdsLock;
    this.#live = live;
    this.#signal = signal;
    this.#sweep = new Sweep(home, loadFrontEnds, () => this.#endWait());
  }

  async run(): Promise<void> {
    const stopListening = this.#listen();
    try {
      // A home that has been deleted must not be made again by a leftover sweeper.
      while (!this.#signal?.aborted && this.#holdsLock()) {
        if (!this.#signal && isSuperseded(this.#home)) break;
        if (this.#lastPassAt > 0) this.#sweep.reportFailures();
        if (this.#isPassWanted || Date.now() >= this.#nextPassAt()) await this.#pass();
        else if (!this.#signal && this.#isDone()) break;
        else await this.#wait();
      }
    } finally {
      stopListening();
      this.#live.close();
      await this.#sweep.stop();
    }
  }

  #listen(): () => void {
    const wantPass = () => {
      this.#isPassWanted = true;
      this.#endWait();
    };
    const mark = sweepWantedFile(this.#home).path;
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
    const mark = sweepWantedFile(this.#home).path;
    const wasRequested = isRinging(mark);
    silence(mark);
    // The watcher may not have reported the change behind the request yet.
    const snapshot = await this.#live.refresh(wasRequested ? '' : undefined);
    this.#isPassWanted = isRinging(mark);
    const wokeUp = Date.now() - this.#lastPassAt > 2 * MINUTE;
    this.#lastPassAt = Date.now();
    if (this.#holdsLock()) this.#sweep.start(snapshot, wokeUp);
  }

  #nextPassAt(): number {
    // The clock has been set back.
    if (this.#lastPassAt > Date.now()) return 0;
    const asked = this.#sweep.runners
      .filter(({ running }) => !running)
      .map(({ last }) => last?.nextAt?.getTime() ?? Number.POSITIVE_INFINITY);
    const soonest = Math.min(this.#lastPassAt + TICK_MS, ...asked);
    return Math.max(soonest, this.#lastPassAt + SHORTEST_WAIT_MS);
  }

  #isDone(): boolean {
    return this.#sweep.runners.every(
      ({ running, last }) => !running && !last?.waiting && !last?.nextAt,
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
