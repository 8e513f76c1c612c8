// Stands in for Ink's text wrapping, which is slow to load and which fitted rows never need.
import { fromAnsi, toAnsi } from '../text/ansi.ts';
import { sliceLine } from '../text/line.ts';

export default function cut(text: string, width: number): string {
  return fromAnsi(text)
    .map((row) => toAnsi(sliceLine(row, 0, width)))
    .join('\n');
}
