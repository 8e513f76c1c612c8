// The colour of each tone. They are the terminal's own colours wherever those read well.
import { Chalk, type ChalkInstance } from 'chalk';
import type { Paint, Style, Tone } from './line.ts';

export type Theme = {
  tones: Partial<Record<Tone, Paint>>;
  selection: Paint;
  /** Whether text keeps its tone on the selection bar. */
  selectionKeepsTones: boolean;
  hasColour: boolean;
};

export type Background = 'light' | 'dark';

/** Always on, since the theme decides what is coloured, and NO_COLOR still allows bold. */
export const chalk: ChalkInstance = new Chalk({ level: 2 });

const COLOURLESS: Theme = {
  tones: { faint: chalk.dim },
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
  selection: chalk.bgBlue.whiteBright,
  selectionKeepsTones: false,
  hasColour: true,
};
const DARK: Theme = {
  ...ANY_BACKGROUND,
  selection: chalk.bgAnsi256(237),
  selectionKeepsTones: true,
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
  selection: chalk.bgAnsi256(254),
};

export function themeFor(env: NodeJS.ProcessEnv, background?: Background): Theme {
  if (env.NO_COLOR) return COLOURLESS;
  if (!background) return ANY_BACKGROUND;
  return background === 'light' ? LIGHT : DARK;
}

export function painted(text: string, style: Style, theme: Theme): string {
  const hasTone = !style.selected || theme.selectionKeepsTones;
  // Where two set the same colour, the earlier wins.
  const paints = [
    style.bold && chalk.bold,
    style.italic && chalk.italic,
    style.underline && chalk.underline,
    style.inverse && chalk.inverse,
    hasTone && style.tone && theme.tones[style.tone],
    style.selected && theme.selection,
    style.paint,
  ];
  return paints.reduce((result, paint) => (paint ? paint(result) : result), text);
}
