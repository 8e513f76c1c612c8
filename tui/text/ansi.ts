// Between lines and strings with colour codes in them.
import {
  type AnsiCode,
  ansiCodesToString,
  reduceAnsiCodesIncremental,
  tokenize,
  undoAnsiCodes,
} from '@alcalzone/ansi-tokenize';
import stripAnsi from 'strip-ansi';
import { type Line, type Style, span } from './line.ts';
import { painted, type Theme, themeFor } from './theme.ts';
import { textWidth } from './width.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches a colour code
const COLOUR_CODE = /(\x1b\[[\d;]*m)/;

export function ansiWidth(text: string): number {
  return textWidth(stripAnsi(text));
}

export function toAnsi(spans: Line, theme: Theme = themeFor({})): string {
  return spans.map(({ text, style }) => painted(text, style, theme)).join('');
}

/** The colours and emphasis in force at a place in a text, and the codes that turn them on. */
type Look = { codes: AnsiCode[]; open: string; style: Style };

const MOST_LOOKS = 2000;
/** By the look before and the code that follows. Tokenising is slow, and screens repeat their codes. */
const looks = new Map<string, Look>();

/** Keeps colours and emphasis, which carry on from row to row. Any other sequence is dropped. */
export function fromAnsi(text: string): Line[] {
  let look = lookOf([]);
  return text.split('\n').map((row) =>
    row.split(COLOUR_CODE).flatMap((piece, index) => {
      if (index % 2 === 0) return piece ? span(piece, look.style) : [];
      look = lookAfter(look, piece);
      return [];
    }),
  );
}

function lookAfter(before: Look, code: string): Look {
  const key = before.open + code;
  const known = looks.get(key);
  if (known) return known;
  const added = tokenize(code).filter((token) => token.type === 'ansi');
  const look = lookOf(reduceAnsiCodesIncremental(before.codes, added));
  if (looks.size >= MOST_LOOKS) looks.clear();
  looks.set(key, look);
  return look;
}

function lookOf(codes: AnsiCode[]): Look {
  const open = ansiCodesToString(codes);
  const close = ansiCodesToString(undoAnsiCodes(codes));
  return { codes, open, style: { paint: (text) => open + text + close } };
}
