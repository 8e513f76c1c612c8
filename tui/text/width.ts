// How many cells text takes, as string-width counts them.
import stringWidth from 'string-width';
import { printable } from '../../src/base/text.ts';

/**
 * Latin text and the dashboard's own symbols, which take one cell each. Asking string-width would
 * cost about 200 ms for the first frame, most of it to compile its pattern of every emoji.
 */
const ALL_NARROW = /^[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc★✓✗‹›]*$/;

/** What may take no cell, or may join its neighbour as an accent or half of a flag does. */
const INVISIBLE_OR_JOINING =
  /[\p{C}\p{M}\p{DI}\p{Gr_Ext}\p{RI}\p{Emoji_Modifier}\p{sc=Thai}\p{sc=Lao}\p{sc=Malayalam}\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff\u2028\u2029\u{10000}-\u{1efff}]/u;

/** Terminals disagree on the width of skin tones and variation selectors, so they are left out. */
const UNMEASURABLE = /\ufe0e|\ufe0f|\u20e3|\xad|[\u{1f3fb}-\u{1f3ff}]/gu;
const BREAK_OR_TAB = /[\n\t\u2028\u2029]/g;
const MOST_CACHED = 5000;
const SEGMENTER_WINDOW = 200;

/** Ink measures every row on every frame, and string-width takes about 1 ms for a row. */
const widths = new Map<string, number>();
let segmenter: Intl.Segmenter | undefined;

/** Text that stays on its row and takes the cells that `textWidth` says. */
export function displayable(text: string): string {
  if (ALL_NARROW.test(text)) return text;
  return printable(text).replace(UNMEASURABLE, '').replace(BREAK_OR_TAB, ' ');
}

export function textWidth(text: string): number {
  if (ALL_NARROW.test(text)) return text.length;
  let width = 0;
  for (const character of charactersOf(text)) width += characterWidth(character);
  return width;
}

/** Whether each code point is a visible character of its own. */
export function isSimpleText(text: string): boolean {
  return ALL_NARROW.test(text) || !INVISIBLE_OR_JOINING.test(text);
}

/** The characters as a reader counts them: a flag or an accented letter is one. */
export function* charactersOf(text: string): Generator<string> {
  if (isSimpleText(text)) return yield* text;
  segmenter ??= new Intl.Segmenter();
  // The segmenter's cost for each character grows with the length of its input, so it gets a
  // window at a time. The window's edge may spoil its last two characters, which start the next.
  for (let start = 0; start < text.length; ) {
    const end = start + SEGMENTER_WINDOW;
    const found = Array.from(segmenter.segment(text.slice(start, end)), ({ segment }) => segment);
    const whole = end < text.length && found.length > 2 ? found.slice(0, -2) : found;
    yield* whole;
    start += whole.join('').length;
  }
}

/** The cells from `start` up to `end`. Half of a wide character becomes a space. */
export function sliceText(text: string, start: number, end: number): string {
  if (ALL_NARROW.test(text)) return text.slice(start, end);
  let sliced = '';
  let column = 0;
  for (const character of charactersOf(text)) {
    if (column >= end) break;
    const next = column + characterWidth(character);
    if (column >= start && next <= end) sliced += character;
    else if (next > start) sliced += ' '.repeat(Math.min(next, end) - Math.max(column, start));
    column = next;
  }
  return sliced;
}

function characterWidth(character: string): number {
  let width = widths.get(character);
  if (width === undefined) {
    if (widths.size >= MOST_CACHED) widths.clear();
    width = stringWidth(character);
    widths.set(character, width);
  }
  return width;
}

/** For code that is being approved, where dropping a control character would hide something. */
export function withControlsShown(text: string): string {
  return text.replace(/\r$/gm, '').replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '\ufffd');
}
