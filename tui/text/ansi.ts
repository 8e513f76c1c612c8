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

/** Keeps colours and emphasis, which carry on from row to row. Any other sequence is dropped. */
export function fromAnsi(text: string): Line[] {
  let codes: AnsiCode[] = [];
  // Only the codes are tokenised: a whole screen would take about 30 ms each time it changes.
  return text.split('\n').map((row) =>
    row.split(COLOUR_CODE).flatMap((piece, index) => {
      if (index % 2 === 0) return piece ? span(piece, styleOf(codes)) : [];
      const added = tokenize(piece).filter((token) => token.type === 'ansi');
      codes = reduceAnsiCodesIncremental(codes, added);
      return [];
    }),
  );
}

function styleOf(codes: AnsiCode[]): Style {
  const open = ansiCodesToString(codes);
  const close = ansiCodesToString(undoAnsiCodes(codes));
  return { paint: (text) => open + text + close };
}
