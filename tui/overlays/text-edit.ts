// Editing a field, with the keys of a shell prompt.
import { printable } from '../../src/base/text.ts';
import { isCharacter } from '../terminal/input.ts';
import { charactersOf } from '../text/width.ts';

/** The text on each side of the cursor. */
export type FieldText = { before: string; after: string };

type Edit = (typed: FieldText) => FieldText;

const lastCharacter = (text: string) => [...charactersOf(text.slice(-32))].at(-1) ?? '';
const firstCharacter = (text: string) => [...charactersOf(text.slice(0, 32))][0] ?? '';
const lastWord = (text: string) => /\S*\s*$/.exec(text.slice(-200))?.[0] ?? '';
const firstWord = (text: string) => /^\s*\S*/.exec(text)?.[0] ?? '';
const lineStart = (text: string) => text.slice(text.lastIndexOf('\n') + 1);
const lineEnd = (text: string) => text.split('\n', 1)[0] ?? '';

function backOver(piece: (text: string) => string, how: 'move' | 'delete'): Edit {
  return ({ before, after }) => {
    const passed = piece(before);
    const kept = how === 'move' ? passed : '';
    return { before: before.slice(0, before.length - passed.length), after: kept + after };
  };
}

function forwardOver(piece: (text: string) => string, how: 'move' | 'delete'): Edit {
  return ({ before, after }) => {
    const passed = piece(after);
    return { before: how === 'move' ? before + passed : before, after: after.slice(passed.length) };
  };
}

const EDITS: Record<string, Edit> = {
  '←': backOver(lastCharacter, 'move'),
  '→': forwardOver(firstCharacter, 'move'),
  'Alt+←': backOver(lastWord, 'move'),
  'Alt+→': forwardOver(firstWord, 'move'),
  Home: backOver(lineStart, 'move'),
  End: forwardOver(lineEnd, 'move'),
  'Ctrl+A': backOver(lineStart, 'move'),
  'Ctrl+E': forwardOver(lineEnd, 'move'),
  Backspace: backOver(lastCharacter, 'delete'),
  Delete: forwardOver(firstCharacter, 'delete'),
  'Ctrl+W': backOver(lastWord, 'delete'),
  'Ctrl+U': backOver(lineStart, 'delete'),
  'Ctrl+K': forwardOver(lineEnd, 'delete'),
};

export const EDIT_KEYS: string[] = Object.keys(EDITS);

export function fieldTextOf(text = ''): FieldText {
  return { before: text, after: '' };
}

export function textOf({ before, after }: FieldText): string {
  return before + after;
}

export function afterKey(typed: FieldText, key: string): FieldText {
  return isCharacter(key) ? withText(typed, key) : (EDITS[key]?.(typed) ?? typed);
}

export function withText(
  { before, after }: FieldText,
  text: string,
  keepsLines = false,
): FieldText {
  const clean = printable(text.replace(/\r\n?/g, '\n'));
  return {
    before: before + (keepsLines ? clean : clean.replace(/\n+$/, '').replaceAll('\n', ' ')),
    after,
  };
}
