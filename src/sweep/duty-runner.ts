import { explain } from '../base/errors.ts';
import { setNotice } from '../snapshot/notices.ts';
import type { Duty, Outlook, Pass } from './duty.ts';

/** Runs one duty so that a slow or failing one holds up no other. */
export class DutyRunner {
  readonly duty: Duty;
  outlook: Outlook = {};
  running: Promise<void> | undefined;
  #missed: Pass | undefined;

  constructor(duty: Duty) {
    this.duty = duty;
  }

  /** Starts a pass, or keeps the newest one for when the current pass ends. */
  start(pass: Pass): Promise<void> {
    this.#missed = { ...pass, wokeUp: pass.wokeUp || Boolean(this.#missed?.wokeUp) };
    this.running ??= this.#catchUp().finally(() => {
      this.running = undefined;
    });
    return this.running;
  }

  async #catchUp(): Promise<void> {
    for (let pass = this.#missed; pass; pass = this.#missed) {
      this.#missed = undefined;
      let failure: string | undefined;
      try {
        this.outlook = (await this.duty.run(pass)) ?? {};
      } catch (error) {
        this.outlook = {};
        failure = `Trouble ${this.duty.name}: ${explain(error)}`;
      }
      try {
        setNotice(pass.context.home, this.duty.name, failure);
      } catch {
        // With the disk full there is nowhere to say so, and commands report it themselves.
      }
    }
  }
}
