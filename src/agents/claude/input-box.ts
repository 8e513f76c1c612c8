// Reads Claude Code's input box from its screen, since its status is `idle` in all these cases.
import { stripVTControlCharacters } from 'node:util';
import type { InputBox } from '../common/adapter.ts';

const RULE = /^─{3}/;

/** Views that take the input box's place, known by the hints at the foot of the screen. */
const VIEWS: [RegExp, string][] = [
  [/^\s*(?:⌕ |search prompts:)/m, 'its history search'],
  [/^\s*Showing detailed transcript/m, 'its transcript view'],
];

/** A hint in an empty box is faint, apart from a first letter under the cursor. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the colour is what tells them apart
const HINT = /❯\s(?:\x1b\[7m.)?(?:\x1b\[[\d;]*m)*\x1b\[(?:0;)?2m/u;

/** Takes the screen with its colours. A layout that it does not know gives nothing. */
export function inputBoxOn(screen: string): InputBox | undefined {
  const coloured = screen.split('\n');
  const lines = coloured.map((line) => stripVTControlCharacters(line));
  const bottom = lines.findLastIndex((line) => RULE.test(line));
  const foot = lines.slice(bottom + 1).join('\n');
  const view = VIEWS.find(([pattern]) => pattern.test(foot));
  if (view) return { is: 'away', where: view[1] };

  const top = lines.findLastIndex((line, index) => index < bottom && RULE.test(line));
  const content = top < 0 ? '' : lines.slice(top + 1, bottom).join('\n');
  if (content.startsWith('!')) return { is: 'away', where: 'shell mode' };
  if (!content.startsWith('❯')) return undefined;
  const isEmpty = content.trim() === '❯' || HINT.test(coloured[top + 1] ?? '');
  return { is: isEmpty ? 'empty' : 'draft' };
}
