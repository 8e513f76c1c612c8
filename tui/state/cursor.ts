import { type Entry, isSelectable } from '../entries/entry.ts';
import { derive, type Readable, Store } from './store.ts';

export type Listing = { entries: Entry[]; index: number; selected?: Entry };

/** The selection in a list. It stays with its entry, wherever that entry moves. */
export class Cursor {
  readonly listing: Readable<Listing>;

  /** Whether the owner moved the selection here. */
  isChosen = false;

  readonly #moves = new Store(0);
  readonly #followsEnd: boolean;
  #key: string | undefined;
  #index = 0;
  #isAtEnd: boolean;

  /** @param followsEnd Start on the last entry, and stay last as the list grows. */
  constructor(entries: Readable<Entry[]>, { followsEnd = false } = {}) {
    this.#followsEnd = followsEnd;
    this.#isAtEnd = followsEnd;
    this.listing = derive([entries, this.#moves], (current, _moves) => this.#settle(current));
  }

  get selected(): Entry | undefined {
    return this.listing.get().selected;
  }

  moveBy(steps: number): void {
    const { entries, index } = this.listing.get();
    const entry = entries[nearestSelectable(entries, index + steps, Math.sign(steps))];
    if (entry) this.select(entry.key);
  }

  select(key: string, isChosen = true): void {
    this.isChosen = isChosen;
    this.#key = key;
    this.#isAtEnd = false;
    this.#moves.set(this.#moves.get() + 1);
  }

  /** Forgets the selection, for when the list is about something else. */
  reset(): void {
    this.isChosen = false;
    this.#key = undefined;
    this.#index = 0;
    this.#isAtEnd = this.#followsEnd;
    this.#moves.set(this.#moves.get() + 1);
  }

  #settle(entries: Entry[]): Listing {
    const last = entries.length - 1;
    const found = this.#isAtEnd ? last : entries.findIndex(({ key }) => key === this.#key);
    const index = nearestSelectable(entries, found >= 0 ? found : this.#index, 1);
    const selected = entries[index];
    if (found < 0) this.isChosen = false;
    this.#key = selected?.key;
    this.#index = Math.max(0, index);
    this.#isAtEnd = this.#followsEnd && index === last;
    return { entries, index, selected };
  }
}

/** Looks from `wanted` in one direction and then the other. -1 when there is none. */
function nearestSelectable(entries: Entry[], wanted: number, direction: number): number {
  const start = Math.min(Math.max(wanted, 0), entries.length - 1);
  for (const step of direction < 0 ? [-1, 1] : [1, -1]) {
    for (let index = start; entries[index]; index += step) {
      if (isSelectable(entries[index])) return index;
    }
  }
  return -1;
}
