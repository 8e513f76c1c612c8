// Finding text in a diff. A query with no capital letter matches either case.
import type { Row } from './rows.ts';

const patternOf = (query: string) =>
  new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), /\p{Lu}/u.test(query) ? 'g' : 'gi');

/** Where each match starts and ends. */
export function spansMatching(text: string, query: string): { from: number; to: number }[] {
  if (query === '') return [];
  return Array.from(text.matchAll(patternOf(query)), ({ index, 0: { length } }) => ({
    from: index,
    to: index + length,
  }));
}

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
