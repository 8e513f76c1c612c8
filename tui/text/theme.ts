// The colour of each tone. They are the terminal's own colours wherever those read well.
import { Chalk, type ChalkInstance } from 'chalk';
import type { Paint, Style, Tint, Tone } from './line.ts';

export type Theme = {
  tones: Partial<Record<Tone, Paint>>;
  tints: Partial<Record<Tint, Paint>>;
  selection: Paint;
  /** Whether text keeps its tone on the selection bar. */
  selectionKeepsTones: boolean;
  hasColour: boolean;
};

export type Background = 'light' | 'dark';

/** Always on, since the theme decides what is coloured, and NO_COLOR still allows bold. */
export const chalk: ChalkInstance = new Chalk({ level: 2 });

const exact = new Chalk({ level: 3 });

const COLOURLESS: Theme = {
  tones: { faint: chalk.dim },
  tints: { addedWord: chalk.bold.underline, removedWord: chalk.bold.underline },
  selection: chalk.inverse,
  selectionKeepsTones: false,
  hasColour: false,
};
const ANY_BACKGROUND: Theme = {
  tones: {
    accent: chalk.cyan,
    good: chalk.green,
    warn: chalk.yellow,
    bad: chalk.red,
    special: chalk.magenta,
    faint: chalk.dim,
  },
  tints: { ...COLOURLESS.tints, addedSign: chalk.inverse, removedSign: chalk.inverse },
  selection: chalk.bgBlue.whiteBright,
  selectionKeepsTones: false,
  hasColour: true,
};
const DARK: Theme = {
  ...ANY_BACKGROUND,
  // The darkest green and red of the 256 colours are too loud behind whole lines.
  tints: {
    addedSign: chalk.bgAnsi256(22),
    removedSign: chalk.bgAnsi256(52),
    addedWord: chalk.bgAnsi256(22),
    removedWord: chalk.bgAnsi256(52),
  },
  selection: chalk.bgAnsi256(237),
  selectionKeepsTones: true,
};
const DARK_IN_TRUE_COLOUR: Theme = {
  ...DARK,
  tints: {
    added: exact.bgHex('#15301f'),
    removed: exact.bgHex('#3a1b1f'),
    addedSign: exact.bgHex('#1a4228'),
    removedSign: exact.bgHex('#522127'),
    addedWord: exact.bgHex('#1f5c33'),
    removedWord: exact.bgHex('#752930'),
  },
};
const LIGHT: Theme = {
  ...DARK,
  tones: {
    ...DARK.tones,
    accent: chalk.ansi256(25),
    good: chalk.ansi256(28),
    warn: chalk.ansi256(130),
    faint: chalk.ansi256(242),
  },
  tints: {
    added: chalk.bgAnsi256(194),
    removed: chalk.bgAnsi256(224),
    addedSign: chalk.bgAnsi256(194),
    removedSign: chalk.bgAnsi256(224),
    addedWord: chalk.bgAnsi256(157),
    removedWord: chalk.bgAnsi256(217),
  },
  selection: chalk.bgAnsi256(254),
};

export function themeFor(env: NodeJS.ProcessEnv, background?: Background): Theme {
  if (env.NO_COLOR) return COLOURLESS;
  if (!background) return ANY_BACKGROUND;
  if (background === 'light') return LIGHT;
  return ['truecolor', '24bit'].includes(env.COLORTERM ?? '') ? DARK_IN_TRUE_COLOUR : DARK;
}

export function painted(text: string, style: Style, theme: Theme): string {
  const hasTone = !style.selected || theme.selectionKeepsTones;
  const hasTint = !style.selected || style.tint?.endsWith('Word');
  // Where two set the same colour, the earlier wins.
  const paints = [
    style.bold && chalk.bold,
    style.italic && chalk.italic,
    style.underline && chalk.underline,
    style.inverse && chalk.inverse,
    hasTone && style.tone && theme.tones[style.tone],
    hasTint && style.tint && theme.tints[style.tint],
    style.selected && theme.selection,
    style.paint,
  ];
  return paints.reduce((result, paint) => (paint ? paint(result) : result), text);
}
