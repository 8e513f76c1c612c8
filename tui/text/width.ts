// How many cells text takes. Nearly all of it is one cell a character, which needs no look-up.
import { eastAsianWidth } from 'get-east-asian-width';
import { printable } from '../../src/base/text.ts';

const ALL_NARROW = /^[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc★✓✗‹›]*$/;

/** Terminals disagree on the width of skin tones and variation selectors, so they are left out. */
const UNMEASURABLE = /\ufe0e|\ufe0f|\u20e3|\xad|[\u{1f3fb}-\u{1f3ff}]/gu;
const JOINS_UP = /[\p{M}\p{Cf}\p{RI}\p{Emoji_Modifier}\u1100-\u11ff]/u;
const BREAK_OR_TAB = /[\n\t\u2028\u2029]/g;
const MOST_REMEMBERED = 5000;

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

/** The characters as a reader counts them: a flag or an accented letter is one. */
export function* charactersOf(text: string): Generator<string> {
  if (!JOINS_UP.test(text)) return yield* text;
  segmenter ??= new Intl.Segmenter();
  // The segmenter's cost for each character grows with the length of its input.
  for (const [piece] of text.matchAll(/.{1,200}(?= |$)|.{1,200}/gsu)) {
    for (const { segment } of segmenter.segment(piece)) yield segment;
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
    if (widths.size >= MOST_REMEMBERED) widths.clear();
    width = measure(character);
    widths.set(character, width);
  }
  return width;
}

function measure(character: string): number {
  if (/^[\p{Emoji_Presentation}\p{RI}]|\u200d\p{Extended_Pictographic}/u.test(character)) return 2;
  // Accents take no cell, and nor do the vowels and finals that join a Hangul syllable.
  const visible = character.replace(/[\p{Mn}\p{Me}\p{Cf}\p{DI}\u1160-\u11ff]/gu, '');
  return [...visible].reduce((sum, part) => sum + eastAsianWidth(part.codePointAt(0) ?? 0), 0);
}

/** For code that is being approved, where dropping a control character would hide something. */
export function withControlsShown(text: string): string {
  return text.replace(/\r$/gm, '').replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '\ufffd');
}
