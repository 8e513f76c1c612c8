// Stands in for Ink's own `Output` in the bundle (see scripts/bundle/faster-ink.js). Ink builds an
// object for every cell of every frame; this joins whole runs, and looks inside one only where
// another covers it. It leaves out clipping, which no component here asks for.
import { fromAnsi, toAnsi } from '../text/ansi.ts';
import { sliceLine } from '../text/line.ts';
import widestLine from './widest-line.ts';

type Run = { x: number; width: number; text: string };
type Transformer = (row: string, index: number) => string;

export default class Compositor {
  readonly #rows: Run[][];

  constructor({ height }: { width: number; height: number }) {
    this.#rows = Array.from({ length: height }, () => []);
  }

  write(x: number, y: number, block: string, options: { transformers: Transformer[] }): void {
    for (const [index, raw] of block.split('\n').entries()) {
      const row = this.#rows[y + index];
      if (!row) continue;
      const text = options.transformers.reduce((so, transform) => transform(so, index), raw);
      const run = { x, width: widestLine(text), text };
      this.#rows[y + index] = [...row.flatMap((under) => uncovered(under, run)), run];
    }
  }

  get(): { output: string; height: number } {
    return { output: this.#rows.map(join).join('\n'), height: this.#rows.length };
  }
}

function uncovered(under: Run, over: Run): Run[] {
  const start = over.x - under.x;
  const end = start + over.width;
  if (end <= 0 || start >= under.width) return [under];
  const [spans = []] = fromAnsi(under.text);
  const part = (from: number, to: number): Run[] =>
    to > from
      ? [{ x: under.x + from, width: to - from, text: toAnsi(sliceLine(spans, from, to)) }]
      : [];
  return [...part(0, start), ...part(end, under.width)];
}

function join(runs: Run[]): string {
  let text = '';
  let column = 0;
  for (const run of runs.sort((a, b) => a.x - b.x)) {
    text += ' '.repeat(Math.max(0, run.x - column)) + run.text;
    column = run.x + run.width;
  }
  return text.trimEnd();
}
