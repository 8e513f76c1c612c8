import { patternOf } from '../text/search.ts';
import type { Row } from './rows.ts';

/** The rows on which a match starts: in code, in a file's name or in a comment. */
export function matchesIn(rows: Row[], query: string): number[] {
  const pattern = patternOf(query);
  const hasMatch = (row: Row) => {
    if (row.kind === 'text') return false;
    if (row.kind === 'file') return row.file.name.search(pattern) >= 0;
    if (row.kind === 'comment') return row.text.some(({ text }) => text.search(pattern) >= 0);
    // A match may run on to the next row.
    return row.code.shown.slice(row.from, row.to + query.length - 1).search(pattern) >= 0;
  };
  return query === '' ? [] : rows.flatMap((row, index) => (hasMatch(row) ? index : []));
}
