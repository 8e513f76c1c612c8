// Tones as SGR parameters. They are the terminal's own colours wherever those read well.
import type { Style, Tone } from './line.ts';

export type Theme = {
  tones: Partial<Record<Tone, string>>;
  selection: string;
  /** Whether text keeps its tone on the selection bar. */
  selectionKeepsTones: boolean;
  hasColour: boolean;
};

export type Background = 'light' | 'dark';

const TONES = { accent: '36', good: '32', warn: '33', bad: '31', special: '35', faint: '2' };

const COLOURLESS: Theme = {
  tones: { faint: '2' },
  selection: '7',
  selectionKeepsTones: false,
  hasColour: false,
};
const ANY_BACKGROUND: Theme = { ...COLOURLESS, tones: TONES, selection: '44;97', hasColour: true };
const DARK: Theme = { ...ANY_BACKGROUND, selection: '48;5;237', selectionKeepsTones: true };
const LIGHT: Theme = {
  ...DARK,
  tones: { ...TONES, accent: '38;5;25', good: '38;5;28', warn: '38;5;130', faint: '38;5;242' },
  selection: '48;5;254',
};

export function themeFor(env: NodeJS.ProcessEnv, background?: Background): Theme {
  if (env.NO_COLOR) return COLOURLESS;
  if (!background) return ANY_BACKGROUND;
  return background === 'light' ? LIGHT : DARK;
}

export function sgrOf(style: Style, theme: Theme): string {
  const hasTone = style.tone && (!style.selected || theme.selectionKeepsTones);
  const parameters = [
    style.sgr,
    style.selected && theme.selection,
    hasTone && style.tone && theme.tones[style.tone],
    style.bold && '1',
    style.italic && '3',
    style.underline && '4',
    style.inverse && '7',
  ];
  return parameters.filter(Boolean).join(';');
}
