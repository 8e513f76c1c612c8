// A shortcut around Ink's `Output`, which builds an object for every cell of every frame. Simple
// rows are joined as strings. A row of the screen that holds anything else is left to Ink.
// scripts/bundle/patches.js puts it in place.
import { ansiWidth } from '../text/ansi.ts';
import { isSimpleRow, sliceRow } from './simple-row.ts';

type Size = { width: number; height: number };
type Frame = { output: string; height: number };
type WriteOptions = { transformers: ((row: string, index: number) => string)[] };

type Output = {
  write(x: number, y: number, text: string, options: WriteOptions): void;
  clip(bounds: unknown): void;
  unclip(): void;
  get(): Frame;
};
type OutputClass = new (size: Size) => Output;

/** A simple row, at its column. */
type Run = { x: number; width: number; text: string };

const RESET = '\x1b[0m';

export function withCompositor(InkOutput: OutputClass): OutputClass {
  return class Compositor implements Output {
    readonly #size: Size;
    readonly #rows: Run[][];
    readonly #rowsForInk = new Set<number>();
    /** Every call so far, for Ink to repeat. `onlyRow` is the row of a simple write. */
    readonly #calls: { repeat(output: Output): void; onlyRow?: number }[] = [];
    #clipDepth = 0;

    constructor(size: Size) {
      this.#size = size;
      this.#rows = Array.from({ length: size.height }, () => []);
    }

    write(x: number, y: number, text: string, options: WriteOptions): void {
      const repeat = (output: Output) => output.write(x, y, text, options);
      const row = this.#rows[y];
      const run = row && this.#runOf(x, text, options);
      if (run) {
        this.#rows[y] = [...row.flatMap((under) => uncovered(under, run)), run];
        this.#calls.push({ repeat, onlyRow: y });
      } else {
        for (const index of text.split('\n').keys()) this.#rowsForInk.add(y + index);
        this.#calls.push({ repeat });
      }
    }

    clip(bounds: unknown): void {
      this.#clipDepth++;
      this.#calls.push({ repeat: (output) => output.clip(bounds) });
    }

    unclip(): void {
      this.#clipDepth--;
      this.#calls.push({ repeat: (output) => output.unclip() });
    }

    get(): Frame {
      const isForInk = (y: number) => this.#rowsForInk.has(y);
      const inkRows =
        this.#rowsForInk.size > 0 ? this.#drawWithInk(isForInk).output.split('\n') : [];
      // A transform has put a line break in a row, so the rows no longer line up.
      if (inkRows.length > this.#rows.length) return this.#drawWithInk(() => true);
      const rows = this.#rows.map((runs, y) => (isForInk(y) ? inkRows[y] : join(runs)));
      return { output: rows.join('\n'), height: rows.length };
    }

    /** Nothing if the text is not a simple row that lies on the screen just as it is. */
    #runOf(x: number, text: string, { transformers }: WriteOptions): Run | undefined {
      if (this.#clipDepth > 0 || !isSimpleRow(text)) return undefined;
      if (transformers.some((transform) => transform(text, 0) !== text)) return undefined;
      const width = ansiWidth(text);
      return x >= 0 && width > 0 && x + width <= this.#size.width ? { x, width, text } : undefined;
    }

    #drawWithInk(isWanted: (y: number) => boolean): Frame {
      const output = new InkOutput(this.#size);
      for (const { repeat, onlyRow } of this.#calls) {
        if (onlyRow === undefined || isWanted(onlyRow)) repeat(output);
      }
      return output.get();
    }
  };
}

function uncovered(under: Run, over: Run): Run[] {
  const start = over.x - under.x;
  const end = start + over.width;
  if (end <= 0 || start >= under.width) return [under];
  const part = (from: number, to: number): Run[] =>
    to > from
      ? [{ x: under.x + from, width: to - from, text: sliceRow(under.text, from, to) }]
      : [];
  return [...part(0, start), ...part(end, under.width)];
}

function join(runs: Run[]): string {
  let row = '';
  let column = 0;
  for (const { x, width, text } of runs.toSorted((a, b) => a.x - b.x)) {
    row += ' '.repeat(x - column) + text + (text.includes('\x1b') ? RESET : '');
    column = x + width;
  }
  return row.trimEnd();
}
