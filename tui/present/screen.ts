import stripAnsi from 'strip-ansi';
import { fromAnsi } from '../text/ansi.ts';
import { blank, type Line, sliceLine, widthOf } from '../text/line.ts';
import { wrapped } from '../text/wrap.ts';

const RULE = /^[\s\u2500-\u257f]*$/;
/** The most that an input box and the hints below it take. */
const INPUT_BOX_ROWS = 8;
/** A pane shorter than this cannot spare rows for the gaps between paragraphs. */
const ROOMY_ROWS = 12;

/**
 * Another terminal's screen, in a pane that may be smaller. Runs of empty rows and of spaces
 * close up, rules are cut, and text wraps, so that what was said stays in sight.
 */
export function screenLines(screen: string, width: number): Line[] {
  const rows = fromAnsi(screen).map((row) => ({
    row,
    text: row
      .map(({ text }) => text)
      .join('')
      .trimEnd(),
  }));
  return rows.flatMap(({ row, text }, index) => {
    if (text === '') return rows[index - 1]?.text ? [[]] : [];
    if (widthOf(row) <= width) return [row];
    if (RULE.test(text)) return [sliceLine(row, 0, width)];
    // A rule with a label near its end, as above Claude Code's prompt, loses its start instead.
    const excess = widthOf(row) - width;
    if (text.startsWith('─'.repeat(excess + 1))) return [sliceLine(row, excess, excess + width)];
    const indent = Math.min(text.search(/\S/), 8);
    const rest = sliceLine(row, text.search(/\S/), widthOf(row));
    return wrapped(rest.map(collapseSpaces), width, blank(indent)).filter((part) =>
      part.some((piece) => piece.text.trim()),
    );
  });
}

function collapseSpaces(piece: Line[number]): Line[number] {
  const text = piece.text.replace(/ {9,}/g, '  ');
  return { ...piece, text, width: piece.width - (piece.text.length - text.length) };
}

/** The end of a screen, for a small pane. The input box is left out, since it would fill one. */
export function lastLines(screen: string, width: number, height: number): Line[] {
  const rows = screen.split('\n');
  const isRule = (index: number) => stripAnsi(rows[index] ?? '').startsWith('───');
  const box = rows.findLastIndex(
    (row, index) => /^[❯›]/.test(stripAnsi(row.slice(0, 80))) && isRule(index - 1),
  );
  const isAtFoot = box >= Math.max(0, rows.length - INPUT_BOX_ROWS);
  const said = rows
    .slice(0, isAtFoot ? box - 1 : undefined)
    .join('\n')
    .trimEnd();
  const end = said
    .replace(/\n{2,}/g, height < ROOMY_ROWS ? '\n' : '\n\n')
    .split('\n')
    .slice(-height);
  return screenLines(end.join('\n'), width).slice(-height);
}
