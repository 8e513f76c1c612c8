// Follows the owner's latest answer or message until its reader has read it.
import type { Paths } from '../../src/base/paths.ts';
import { type Delivery, receiptFor } from '../../src/messages/receipts.ts';
import { Store } from './store.ts';

export type ReceiptProgress = { label: string; reader: string; delivery: Delivery };

const FIRST_POLL_MS = 100;
const SLOWEST_POLL_MS = 2000;
const FOLLOW_MS = 120_000;
const LINGER_MS = 8000;

export class ReceiptWatch {
  readonly current: Store<ReceiptProgress | undefined> = new Store<ReceiptProgress | undefined>(
    undefined,
  );

  readonly #paths: Paths;
  readonly #isUnreachable: (room: string, member: string) => boolean;
  #timer: NodeJS.Timeout | undefined;

  constructor(paths: Paths, isUnreachable: (room: string, member: string) => boolean) {
    this.#paths = paths;
    this.#isUnreachable = isUnreachable;
  }

  follow(id: string, label: string, reader = 'lead'): void {
    const deadline = Date.now() + FOLLOW_MS;
    let last: Delivery | undefined;
    const poll = (wait: number) => {
      const { delivery } = receiptFor(this.#paths, id, this.#isUnreachable);
      if (delivery !== last) this.current.set({ label, reader, delivery });
      last = delivery;
      const isOver = delivery === 'lead_read' || Date.now() > deadline;
      if (isOver) this.#after(LINGER_MS, () => this.current.set(undefined));
      else this.#after(wait, () => poll(Math.min(wait * 1.3, SLOWEST_POLL_MS)));
    };
    poll(FIRST_POLL_MS);
  }

  #after(milliseconds: number, step: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, milliseconds).unref();
  }
}
