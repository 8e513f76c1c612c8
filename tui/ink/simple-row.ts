// A simple row is one line of visible characters and the colour codes that chalk writes. It needs
// no cleaning, and it can be placed or cut without working out the style of each cell.
import { isSimpleText, sliceText, textWidth } from '../text/width.ts';

const CHALK_CODE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it matches a colour code
  /(\x1b\[(?:[0-47-9]|2[2-47-9]|[349][0-7]|[34]9|10[0-7]|[34]8;5;\d+|[34]8;2;\d+;\d+;\d+)m)/g;

export function isSimpleRow(text: string): boolean {
  return isSimpleText(text.replace(CHALK_CODE, ''));
}

/** The cells from `start` up to `end`. Every code is kept, so that they look as they did. */
export function sliceRow(row: string, start: number, end: number): string {
  let column = 0;
  const pieces = row.split(CHALK_CODE).map((piece, index) => {
    if (index % 2 === 1) return piece;
    const kept = sliceText(piece, Math.max(0, start - column), Math.max(0, end - column));
    column += textWidth(piece);
    return kept;
  });
  return pieces.join('');
}
