// Answers wait here for a few seconds, in which they can be taken back.
import { derive, type Readable, Store } from './store.ts';

const UNDO_SECONDS = 5;

export type Outgoing = {
  /** The card's entry. */
  key: string;
  /** `D02 answered b` */
  label: string;
  /** Must not reject. */
  send(): Promise<void>;
  onUndo?(): void;
};

type Held = Outgoing & { secondsLeft: number; timer: NodeJS.Timeout };

export class Outbox {
  /** Oldest first. */
  readonly held: Store<Held[]> = new Store<Held[]>([]);
  /** The cards to leave out of the inbox: those held, and those being sent. */
  readonly answered: Readable<ReadonlySet<string>>;

  readonly #sending = new Store<{ key: string; sent: Promise<void> }[]>([]);

  constructor() {
    this.answered = derive(
      [this.held, this.#sending],
      (held, sending) => new Set([...held, ...sending].map(({ key }) => key)),
    );
  }

  hold(outgoing: Outgoing): void {
    const timer = setInterval(() => {
      held.secondsLeft -= 1;
      if (held.secondsLeft === 0) this.#release(held);
      else this.held.set([...this.held.get()]);
    }, 1000);
    const held = { ...outgoing, secondsLeft: UNDO_SECONDS, timer };
    this.held.set([...this.held.get(), held]);
  }

  sendNow({ key, send }: Outgoing): void {
    const sent = send().finally(() => {
      this.#sending.set(this.#sending.get().filter((other) => other.sent !== sent));
    });
    this.#sending.set([...this.#sending.get(), { key, sent }]);
  }

  /** Takes back the latest answer. */
  undo(): Outgoing | undefined {
    const latest = this.held.get().at(-1);
    if (latest) this.#drop(latest);
    latest?.onUndo?.();
    return latest;
  }

  /** Sends all that is held, and resolves when everything has been sent. */
  async flush(): Promise<void> {
    for (const held of this.held.get()) this.#release(held);
    await Promise.all(this.#sending.get().map(({ sent }) => sent));
  }

  #release(held: Held): void {
    this.sendNow(held);
    this.#drop(held);
  }

  #drop(held: Held): void {
    clearInterval(held.timer);
    this.held.set(this.held.get().filter((other) => other !== held));
  }
}
