// A review as its reader gets it: one text with each comment's file, lines and code.
import { plural, shownName } from '../base/text.ts';
import type { ReviewComment } from '../state/files/reviews.ts';
import { shortCommit } from '../workspace/refs.ts';

const MOST_QUOTED_LINES = 30;
const MOST_QUOTED_CHARACTERS = 300;

/** `cart.js:4-6`. Lines that were only removed have the numbers that they had before. */
export function placeOf({ path, lines: [first, last], quote }: ReviewComment): string {
  if (first === 0) return shownName(path);
  const removed = quote.every((row) => row.startsWith('-')) ? ' (removed)' : '';
  return `${shownName(path)}:${first}${last > first ? `-${last}` : ''}${removed}`;
}

export function reviewText(comments: ReviewComment[], summary: string, commit: string): string {
  if (comments.length === 0) return summary;
  const heading = `A review of commit ${shortCommit(commit)}, with ${plural(comments.length, 'comment')}.`;
  const blocks = comments
    .toSorted((a, b) => a.path.localeCompare(b.path, 'en') || a.lines[0] - b.lines[0])
    .map((comment, index) =>
      [`${index + 1}. ${placeOf(comment)}`, ...quoted(comment.quote), comment.text].join('\n'),
    );
  return [heading, summary, ...blocks].filter(Boolean).join('\n\n');
}

/** Indented rather than fenced, since code may hold a fence of its own. */
function quoted(quote: string[]): string[] {
  const rows = quote.map((row) =>
    row.length > MOST_QUOTED_CHARACTERS ? `${row.slice(0, MOST_QUOTED_CHARACTERS)}…` : row,
  );
  const extra = rows.length - MOST_QUOTED_LINES;
  if (extra > 1) rows.splice(MOST_QUOTED_LINES / 2, extra, `… ${extra} more lines`);
  return rows.map((row) => `    ${row}`);
}
