// Styles the rows of a review that are in sight.
import { basename, dirname } from 'node:path';
import {
  blank,
  faint,
  joined,
  type Line,
  line,
  restyled,
  type Style,
  sliceLine,
  span,
  spread,
  toned,
  widthOf,
} from '../text/line.ts';
import { MATCH, spansMatching } from '../text/search.ts';
import type { Theme } from '../text/theme.ts';
import type { DiffFile } from './patch.ts';
import type { Review } from './review.ts';
import { type CodeRow, gutterOf, type Row } from './rows.ts';
import { type Stretch, syntaxOf } from './syntax.ts';
import { changedWordsOf } from './words.ts';

const SIDES = {
  '+': { tone: 'good', tint: 'added' },
  '-': { tone: 'bad', tint: 'removed' },
  ' ': { tone: 'faint', tint: undefined },
} as const;
const STATUS = {
  added: toned('good', 'A'),
  deleted: toned('bad', 'D'),
  renamed: toned('special', 'R'),
  changed: faint('M'),
};

export function diffLines(review: Review, width: number, height: number, theme: Theme): Line[] {
  const { top, anchor, query } = review.state.get();
  const [first, last] = review.selection;
  const paint = (row: Row): Line => {
    if (row.kind === 'code') return codeLine(row, width, query, theme);
    return row.kind === 'file' ? fileHeading(review, row.file, width) : row.text;
  };
  return review.rows.slice(top, top + height).map((row, index) => {
    const isSelected = anchor !== undefined && top + index >= first && top + index <= last;
    const painted = paint(row);
    if (!isSelected) return painted;
    return restyled(line(painted, blank(width - widthOf(painted))), { selected: true });
  });
}

function codeLine(row: CodeRow, width: number, query: string, theme: Theme): Line {
  const { file, hunk, code, from, to } = row;
  const { tone, tint } = SIDES[code.sign];
  // With no background to set it apart, a removed line is all red.
  const isAllRed = code.sign === '-' && !theme.tints.removed;
  const near = Math.max(0, from - query.length);
  const stretches: Stretch[] = [
    ...(isAllRed || !theme.hasColour ? [] : syntaxOf(file.path, hunk, code)),
    ...changedWordsOf(hunk, code),
    ...spansMatching(code.shown.slice(near, to + query.length), query).map((match) => ({
      from: near + match.from,
      to: near + match.to,
      style: MATCH,
    })),
  ];
  const edges = stretches.flatMap((it) => [it.from, it.to]).filter((at) => at > from && at < to);
  const starts = [...new Set([from, ...edges])].sort((a, b) => a - b);
  const pieces = starts.map((start, index) => {
    const styles = stretches
      .filter((it) => it.from <= start && start < it.to)
      .map((it) => it.style);
    const style: Style = Object.assign({ tint, tone: isAllRed ? tone : undefined }, ...styles);
    return span(code.shown.slice(start, starts[index + 1] ?? to), style);
  });
  const number = (from === 0 ? String(code.number) : '↪').padStart(gutterOf(file) - 3);
  const text = line(span(`${number} ${code.sign} `, { tone, tint: tint && `${tint}Sign` }), pieces);
  return line(text, tint && restyled([blank(width - widthOf(text))], { tint }));
}

function fileHeading(review: Review, file: DiffFile, width: number): Line {
  const end = joined([review.isViewed(file) && toned('good', '✓ viewed'), countsOf(file)], '  ');
  const name = endOf(span(file.name, { bold: true, tone: 'accent' }), width - widthOf(end) - 3);
  const rule = faint('─'.repeat(Math.max(0, width - widthOf(name) - widthOf(end) - 2)));
  return line(name, ' ', rule, ' ', end);
}

function countsOf({ added, removed }: DiffFile): Line {
  return joined(
    [added > 0 && toned('good', `+${added}`), removed > 0 && toned('bad', `−${removed}`)],
    ' ',
  );
}

/** A path that is too long loses its start, since its end tells it from its neighbours. */
export function endOf(path: Line[number] | Line, width: number): Line {
  const whole = line(path);
  const excess = widthOf(whole) - width;
  return excess <= 0 ? whole : line(faint('…'), sliceLine(whole, excess + 1, widthOf(whole)));
}

/** A row of the file list. */
export function fileLine(review: Review, file: DiffFile, width: number): Line {
  const isViewed = review.isViewed(file);
  const comments = review.state.get().saved.comments.filter(({ path }) => path === file.path);
  const end = joined(
    [
      comments.length > 0 && toned('accent', `●${comments.length}`),
      file.binary ? faint('binary') : countsOf(file),
    ],
    ' ',
  );
  const folder = dirname(file.name);
  const path = line(
    folder !== '.' && faint(`${folder}/`),
    toned(isViewed ? 'faint' : undefined, basename(file.name)),
  );
  const start = line(isViewed ? toned('good', '✓') : faint('○'), ' ', STATUS[file.status], ' ');
  return spread(line(start, endOf(path, width - widthOf(end) - 5)), end, width);
}
