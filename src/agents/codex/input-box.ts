import { printable } from '../../base/text.ts';
import type { InputBox } from '../common/adapter.ts';

/** The input line as it is with nothing typed: the prompt sign, then a hint in faint text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the colour is what tells them apart
const EMPTY_INPUT = /›(?:\x1b\[[\d;]*m| )*\x1b\[(?:0;)?2m(?:\x1b\[[\d;]*m)*\p{L}/u;

export function inputBoxOn(screen: string): InputBox | undefined {
  const input = screen.split('\n').findLast((line) => printable(line).startsWith('›'));
  if (input === undefined) return undefined;
  return { is: EMPTY_INPUT.test(input) ? 'empty' : 'draft' };
}
