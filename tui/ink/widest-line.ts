// Stands in for the `widest-line` package inside Ink, which measures every row on every frame.
import { SGR } from '../text/ansi.ts';
import { textWidth } from '../text/width.ts';

export default function widestLine(text: string): number {
  return Math.max(...text.replace(SGR, '').split('\n').map(textWidth));
}
