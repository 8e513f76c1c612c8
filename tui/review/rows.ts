// Lays a diff out as rows of the screen. Code is only measured here, and styled once it is in sight.
import { placeOf } from '../../src/merging/review-text.ts';
import type { ReviewComment, SavedReview } from '../../src/state/files/reviews.ts';
import { blank, faint, type Line, line, span } from '../text/line.ts';
import { charactersOf, textWidth } from '../text/width.ts';
import { paragraphs, wrapped } from '../text/wrap.ts';
import type { CodeLine, DiffFile, Hunk } from './patch.ts';

/** A part of a line of code: all of it, unless it is too long for one row. */
export type CodeRow = { file: DiffFile; hunk: Hunk; code: CodeLine; from: number; to: number };

export type Row =
  | ({ kind: 'code' } & CodeRow)
  | { kind: 'file'; file: DiffFile }
  | { kind: 'comment'; file?: DiffFile; code?: CodeLine; comment: ReviewComment; text: Line }
  | { kind: 'text'; file?: DiffFile; code?: CodeLine; text: Line };

type Remark = { comment: ReviewComment; isSent: boolean };

/** The cells before the code: its number and its sign. */
export function gutterOf({ hunks }: DiffFile): number {
  const last = hunks.at(-1)?.lines.at(-1);
  return Math.max(3, String((last?.number ?? 0) + 100).length) + 3;
}

/** @param sent The comments of the last review, to show beside the rework. */
export function rowsOf(
  head: Line[],
  files: DiffFile[],
  { comments, sent }: Pick<SavedReview, 'comments'> & { sent: ReviewComment[] },
  width: number,
): Row[] {
  const remarks = [
    ...sent.map((comment) => ({ comment, isSent: true })),
    ...comments.map((comment) => ({ comment, isSent: false })),
  ];
  const elsewhere = remarks.filter(({ comment }) =>
    files.every(({ path }) => path !== comment.path),
  );
  return [
    ...head.map((text): Row => ({ kind: 'text', text })),
    ...elsewhere.flatMap((remark) => remarkRows(remark, {}, width)),
    ...files.flatMap((file) =>
      fileRows(
        file,
        remarks.filter(({ comment }) => comment.path === file.path),
        width,
      ),
    ),
  ];
}

function fileRows(file: DiffFile, remarks: Remark[], width: number): Row[] {
  const gutter = gutterOf(file);
  const note = (text: string, code?: CodeLine): Row => ({
    ...{ kind: 'text', file, code },
    text: line(blank(gutter - 2), faint(text)),
  });
  const places = remarks.map((remark) => lineFor(file, remark));
  const remarksOn = (code?: CodeLine) =>
    remarks.flatMap((remark, index) =>
      places[index] === code ? remarkRows(remark, { file, code }, width) : [],
    );
  const rows: Row[] = [
    { kind: 'text', text: [] },
    { kind: 'file', file },
    ...(file.notes.length > 0 ? wrapped(faint(file.notes.join(', ')), width, '  ') : []).map(
      (text): Row => ({ kind: 'text', file, text }),
    ),
    ...remarksOn(undefined),
  ];
  for (const hunk of file.hunks) {
    if ((hunk.lines[0]?.number ?? 0) > 1) rows.push(note(`⋯ ${hunk.heading}`));
    for (const code of hunk.lines) {
      let from = 0;
      for (const to of breaksIn(code.shown, Math.max(2, width - gutter))) {
        rows.push({ kind: 'code', file, hunk, code, from, to });
        from = to;
      }
      if (code.lacksNewline) rows.push(note('  no newline at the end of the file', code));
      if (places.includes(code)) rows.push(...remarksOn(code));
    }
  }
  return rows;
}

/**
 * Where each row of a line ends. A long line wraps, so that no part of it goes unread: after a
 * space, if there is one near the edge.
 */
function breaksIn(text: string, width: number): number[] {
  if (text.length * 2 <= width || textWidth(text) <= width) return [text.length];
  const breaks: number[] = [];
  let [offset, used] = [0, 0];
  let gap = { offset, used };
  for (const character of charactersOf(text)) {
    const cells = textWidth(character);
    if (used + cells > width) {
      const at = gap.used > width * 0.6 ? gap : { offset, used };
      breaks.push(at.offset);
      used -= at.used;
      gap = { offset, used: 0 };
    }
    used += cells;
    offset += character.length;
    if (character === ' ') gap = { offset, used };
  }
  return [...breaks, text.length];
}

/**
 * The line that a comment goes under: the nearest that still reads as its last line did. One that
 * was sent may be about a line that the rework has removed.
 */
function lineFor({ hunks }: DiffFile, { comment, isSent }: Remark): CodeLine | undefined {
  const last = comment.quote.at(-1);
  if (last === undefined) return undefined;
  const distance = ({ number }: CodeLine) => Math.abs(number - comment.lines[1]);
  const isOnItsSide = ({ sign }: CodeLine) => isSent || (sign === '-') === last.startsWith('-');
  const text = last.slice(1);
  // A brace or an empty line is too common to be recognised anywhere else.
  const reach = /\p{L}/u.test(text) ? Number.POSITIVE_INFINITY : comment.quote.length;
  return hunks
    .flatMap(({ lines }) => lines)
    .filter((line) => line.code === text && isOnItsSide(line) && distance(line) < reach)
    .sort((a, b) => distance(a) - distance(b))[0];
}

function remarkRows(
  { comment, isSent }: Remark,
  at: { file?: DiffFile; code?: CodeLine },
  width: number,
): Row[] {
  const [first, last] = comment.lines;
  const indent = at.file ? gutterOf(at.file) - 2 : 0;
  const isAdrift = !at.code && first > 0;
  const range = last > first ? ` on lines ${first}-${last}` : '';
  const where = isAdrift || !at.file ? ` on ${placeOf(comment)}` : range;
  const heading = `${isSent ? 'You said' : 'Your comment'}${where}`;
  const room = width - indent - 2;
  const tone = isSent ? 'faint' : 'accent';
  return [
    ...wrapped(span(heading, { tone, bold: !isSent }), room),
    ...(isAdrift
      ? [
          line(
            faint(
              comment.quote
                .at(-1)
                ?.slice(1, room * 2)
                .trim() ?? '',
            ),
          ),
        ]
      : []),
    ...paragraphs(comment.text, room, isSent ? { italic: true } : undefined),
  ].map((row) => {
    const text = line(blank(indent), span('┃ ', { tone }), row);
    return isSent ? { kind: 'text', ...at, text } : { kind: 'comment', ...at, comment, text };
  });
}
