import { type FieldText, textOf } from '../overlays/text-edit.ts';
import { faint, type Line, line, type Span, span } from '../text/line.ts';
import { charactersOf } from '../text/width.ts';
import { wrapped } from '../text/wrap.ts';

const CURSOR = { inverse: true };
const MOST_VISIBLE = 2000;

type FieldLayout = { width: number; rows: number; hint?: string; isFocused: boolean };

/** Exactly `rows` rows of a text field: those around its cursor. */
export function fieldLines(
  typed: FieldText,
  { width, rows, hint = '', isFocused }: FieldLayout,
): Line[] {
  const lines =
    textOf(typed) === '' ? [hintLine(hint, isFocused)] : textLines(typed, width, isFocused);
  const cursorRow = lines.findIndex((row) => row.some(({ style }) => style === CURSOR));
  const top = Math.max(0, cursorRow - rows + 1);
  return Array.from({ length: rows }, (_, row) => lines[top + row] ?? []);
}

function hintLine(hint: string, isFocused: boolean): Line {
  return isFocused ? line(cursorOn(hint.charAt(0)), faint(hint.slice(1))) : line(faint(hint));
}

function textLines(typed: FieldText, width: number, isFocused: boolean): Line[] {
  const before = typed.before.slice(-MOST_VISIBLE).split('\n');
  const [rest = '', ...later] = typed.after.slice(0, MOST_VISIBLE).split('\n');
  const [under = ''] = charactersOf(rest);
  const current = line(before.pop(), isFocused ? cursorOn(under) : under, rest.slice(under.length));
  return [...before, current, ...later].flatMap((row) => wrapped(row, width));
}

/** A no-break space, since wrapping would drop an ordinary one at the end of a row. */
function cursorOn(character: string): Span {
  return span(character.trim() || '\xa0', CURSOR);
}
