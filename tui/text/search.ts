// Finding text on a screen. A query with no capital letter matches either case.
import { type Line, line, restyled, type Style, sliceLine, widthOf } from './line.ts';
import { textWidth } from './width.ts';

export const MATCH: Style = { tone: 'warn', inverse: true, tint: undefined };

export function patternOf(query: string): RegExp {
  const flags = /\p{Lu}/u.test(query) ? 'g' : 'gi';
  return new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), flags);
}

/** Where each match starts and ends. */
export function spansMatching(text: string, query: string): { from: number; to: number }[] {
  if (query === '') return [];
  return Array.from(text.matchAll(patternOf(query)), ({ index, 0: { length } }) => ({
    from: index,
    to: index + length,
  }));
}

export function plainText(row: Line): string {
  return row.map(({ text }) => text).join('');
}

export function withMatchesMarked(row: Line, query: string): Line {
  const text = plainText(row);
  let column = 0;
  const pieces = spansMatching(text, query).flatMap(({ from, to }) => {
    const [start, end] = [textWidth(text.slice(0, from)), textWidth(text.slice(0, to))];
    const before = sliceLine(row, column, start);
    column = end;
    return line(before, restyled(sliceLine(row, start, end), MATCH));
  });
  return pieces.length > 0 ? line(pieces, sliceLine(row, column, widthOf(row))) : row;
}
