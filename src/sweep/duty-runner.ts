import { explain } from '../base/errors.ts';
import type { Duty, Outlook, Pass } from './duty.ts';

/** Runs one duty for one room or for the home, a pass at a time, and keeps the last result. */
export class DutyRunner<Input extends Pass> {
  readonly duty: Duty<Input>;
  /** Absent until the first pass has ended. */
  last: (Outlook & { failure?: string }) | undefined;
  running: Promise<void> | undefined;
  readonly #onEnd: () => void;
  #next: Input | undefined;

  constructor(duty: Duty<Input>, onEnd: () => void) {
    this.duty = duty;
    this.#onEnd = onEnd;
  }

  /** Starts a pass, or keeps the newest one for when the current pass ends. Never rejects. */
  start(pass: Input): Promise<void> {
    this.#next = { ...pass, wokeUp: pass.wokeUp || Boolean(this.#next?.wokeUp) };
    this.running ??= this.#catchUp().finally(() => {
      this.running = undefined;
      this.#onEnd();
    });
    return this.running;
  }

  async #catchUp(): Promise<void> {
    for (let pass = this.#next; pass; pass = this.#next) {
      this.#next = undefined;
      try {
        this.last = (await this.duty.run(pass)) ?? {};
      } catch (error) {
        this.last = { failure: explain(error) };
      }
    }
  }
}
