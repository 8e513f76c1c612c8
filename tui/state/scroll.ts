import { Store } from './store.ts';

/** A move by this many rows goes all the way. */
export const FAR = 1e9;

/** How far a pane of text is scrolled. The pane says how far it can go. */
export class Scroll {
  readonly top: Store<number> = new Store(0);
  limit = 0;

  moveBy(rows: number): void {
    this.moveTo(Math.min(this.top.get(), this.limit) + rows);
  }

  moveTo(row: number): void {
    this.top.set(Math.max(0, Math.min(row, this.limit)));
  }
}
