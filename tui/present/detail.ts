import { keyFor } from '../terminal/keymap.ts';
import { faint, keyCap, type Line, line, span } from '../text/line.ts';
import { wrapped } from '../text/wrap.ts';

/** What a pane shows about one thing. */
export type Detail = { title: Line; badge?: Line; lines: Line[] };

/** Lines under a heading, or nothing when there are none. */
export function headed(heading: string, lines: Line[]): Line[] {
  return lines.length > 0 ? [[span(heading, { bold: true, tone: 'accent' })], ...lines] : [];
}

/** A key, named by its default, and what it does, shown inside a pane. */
export function keyHint(key: string, text: string, width: number): Line[] {
  return wrapped(text, width, line(keyCap(keyFor(key)), '  '));
}

export function headingRow(text: string, width: number): Line {
  return line(faint(`${text} ${'─'.repeat(Math.max(0, width - text.length - 1))}`));
}
