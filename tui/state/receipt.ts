// Follows the owner's latest answer or message until it is read, or it is plain that it will not be.

import { handledByRooms, whyNotHeard } from '../../src/describe/receipt.ts';
import { type Delivery, receiptFor, receiptId } from '../../src/messages/receipts.ts';
import type { Home } from '../../src/record/home.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import { type Readable, Store } from './store.ts';

export type ReceiptProgress = {
  room: string;
  label: string;
  /** Nobody, when rooms itself acts on it. */
  reader?: string;
  delivery: Delivery;
  /** Why it gets no further for now, as a clause. */
  unheard?: string;
};

const FIRST_POLL_MS = 100;
const SLOWEST_POLL_MS = 2000;
const FOLLOW_MS = 120_000;
const LINGER_MS = 8000;

export class ReceiptWatch {
  readonly current: Store<ReceiptProgress | undefined> = new Store<ReceiptProgress | undefined>(
    undefined,
  );

  readonly #home: Home;
  readonly #snapshot: Readable<Snapshot>;
  #timer: NodeJS.Timeout | undefined;

  constructor(home: Home, snapshot: Readable<Snapshot>) {
    this.#home = home;
    this.#snapshot = snapshot;
  }

  /** @param to A member, or `all`, for which the lead is followed. */
  follow(id: string, label: string, to = 'lead'): void {
    const room = id.slice(0, id.lastIndexOf('.'));
    const reader = to === 'all' ? 'lead' : to;
    const began = Date.now();
    let last: Delivery | undefined;
    const poll = (wait: number): void => {
      const again = () => this.#after(wait, () => poll(Math.min(wait * 1.3, SLOWEST_POLL_MS)));
      const view = this.#snapshot.get().rooms.find((each) => each.room.name === room);
      const handled = view && handledByRooms(this.#home, view, Number(id.slice(room.length + 1)));
      if (handled) {
        const { passedOn } = handled;
        if (passedOn) this.follow(receiptId(room, passedOn), label, passedOn.to);
        else if (Date.now() > began + LINGER_MS) this.current.set(undefined);
        else {
          this.current.set({ room, label, delivery: 'saved' });
          again();
        }
        return;
      }
      const { delivery } = receiptFor(this.#home, id);
      const unheard = view && delivery === 'saved' ? whyNotHeard(this.#home, view, to) : undefined;
      if (delivery !== last || unheard)
        this.current.set({ room, label, reader, delivery, unheard });
      last = delivery;
      const isOver = delivery === 'lead_read' || unheard || Date.now() > began + FOLLOW_MS;
      if (isOver) this.#after(LINGER_MS, () => this.current.set(undefined));
      else again();
    };
    poll(FIRST_POLL_MS);
  }

  #after(milliseconds: number, step: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, milliseconds).unref();
  }
}
