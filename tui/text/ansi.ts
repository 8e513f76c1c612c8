// Between lines and strings with colour codes in them.
import { type Line, span } from './line.ts';
import { sgrOf, type Theme, themeFor } from './theme.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches a colour code
export const SGR: RegExp = /\x1b\[([\d;:]*)m/g;

const RESET = '\x1b[0m';
const ONE_SETTING = /[345]8;(?:5;\d+|2;\d+;\d+;\d+)|[\d:]+/g;

/** Each setting replaces the earlier one of its kind, and each kind has a code that ends it. */
const KINDS: [kind: string, sets: RegExp, ends: RegExp][] = [
  ['foreground', /^(?:3[0-7]$|9[0-7]$|38[;:])/, /^39$/],
  ['background', /^(?:4[0-7]$|10[0-7]$|48[;:])/, /^49$/],
  ['bold', /^1$/, /^22$/],
  ['dim', /^2$/, /^22$/],
  ['italic', /^3$/, /^23$/],
  ['underline', /^4$/, /^24$/],
  ['inverse', /^7$/, /^27$/],
];

export function toAnsi(spans: Line, theme: Theme = themeFor({})): string {
  let text = '';
  let current = '';
  for (const piece of spans) {
    const wanted = sgrOf(piece.style, theme);
    if (wanted !== current) text += (current && RESET) + (wanted && `\x1b[${wanted}m`);
    text += piece.text;
    current = wanted;
  }
  return current ? text + RESET : text;
}

/** Keeps colours and emphasis, which carry on from row to row. Any other sequence is dropped. */
export function fromAnsi(text: string): Line[] {
  const settings = new Map<string, string>();
  return text.split('\n').map((row) =>
    row.split(SGR).flatMap((piece, index) => {
      if (index % 2 === 0)
        return piece ? span(piece, { sgr: [...settings.values()].join(';') }) : [];
      for (const setting of piece.match(ONE_SETTING) ?? ['0']) apply(settings, setting);
      return [];
    }),
  );
}

function apply(settings: Map<string, string>, setting: string): void {
  if (Number(setting) === 0) settings.clear();
  for (const [kind, sets, ends] of KINDS) {
    if (sets.test(setting)) settings.set(kind, setting);
    else if (ends.test(setting)) settings.delete(kind);
  }
}
