import { setTimeout as sleep } from 'node:timers/promises';

/** Runs a job one at a time and no closer than `gapMs` apart, however often it is asked for. */
export class Throttle {
  readonly #gapMs: number;
  readonly #job: () => Promise<void>;
  #latest: Promise<void> = Promise.resolve();
  #isQueued = false;
  #endedAt = Number.NEGATIVE_INFINITY;

  /** The job must not reject. */
  constructor(gapMs: number, job: () => Promise<void>) {
    this.#gapMs = gapMs;
    this.#job = job;
  }

  /** Resolves when a run that began after this call has ended. */
  request(): Promise<void> {
    if (this.#isQueued) return this.#latest;
    this.#isQueued = true;
    this.#latest = this.#latest.then(async () => {
      const wait = this.#endedAt + this.#gapMs - performance.now();
      if (wait > 0) await sleep(wait);
      this.#isQueued = false;
      await this.#job();
      this.#endedAt = performance.now();
    });
    return this.#latest;
  }
}
