// Scrolling through passages of any height. Only those near the screen are ever laid out, so a
// place is a passage and a row in it, and there is no count of all the rows.
import type { Passage } from '../../src/sessions/history.ts';
import type { Line } from '../text/line.ts';

export type Place = { index: number; row: number };
export type RowsAt = (passages: Passage[], index: number) => Line[];

export class Viewport {
  readonly #passages: Passage[];
  readonly #height: number;
  readonly #rowsAt: RowsAt;

  constructor(passages: Passage[], height: number, rowsAt: RowsAt) {
    this.#passages = passages;
    this.#height = height;
    this.#rowsAt = rowsAt;
  }

  /** The first row in sight when the last one is. */
  get lastTop(): Place {
    return this.moved({ index: this.#passages.length, row: 0 }, -this.#height);
  }

  reachesEnd({ index, row }: Place): boolean {
    const last = this.lastTop;
    return index > last.index || (index === last.index && row >= last.row);
  }

  moved(from: Place, by: number): Place {
    let { index } = from;
    let row = from.row + by;
    while (row < 0 && index > 0) row += this.#rows(--index).length;
    while (index < this.#passages.length - 1 && row >= this.#rows(index).length) {
      row -= this.#rows(index++).length;
    }
    return { index, row: Math.max(0, row) };
  }

  rowsFrom(top: Place): (Place & { text: Line })[] {
    const shown: (Place & { text: Line })[] = [];
    for (let { index, row } = top; index < this.#passages.length; index++, row = 0) {
      const rows = this.#rows(index).slice(row, row + this.#height - shown.length);
      shown.push(...rows.map((text, offset) => ({ index, row: row + offset, text })));
      if (shown.length === this.#height) break;
    }
    return shown;
  }

  #rows(index: number): Line[] {
    return this.#rowsAt(this.#passages, index);
  }
}
