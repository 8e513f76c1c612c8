import test from 'ava';
import { inputBoxOn } from '../../src/agents/claude/input-box.ts';

const RULE = `\x1b[38;5;244m${'─'.repeat(40)}`;
const boxed = (content: string) =>
  ['❯ an earlier prompt', `${RULE} export/t01 ─`, content, RULE, '  accept edits on'].join('\n');

test('an empty input box is told from a draft', (t) => {
  const empty = ['\x1b[39m❯\u00a0\x1b[7m', '❯\u00a0\x1b[7mT\x1b[0;2m\x1b[39mry "fix the lint"'];
  for (const content of empty) t.deepEqual(inputBoxOn(boxed(content)), { is: 'empty' }, content);
  const drafts = ['❯\u00a0half a line\x1b[7m', '❯\u00a0\x1b[7mx\x1b[0m', '❯\u00a0\n  second line'];
  for (const content of drafts) t.deepEqual(inputBoxOn(boxed(content)), { is: 'draft' }, content);
});

test('places where a line would be lost, or run as a command, are named', (t) => {
  t.like(inputBoxOn(boxed('\x1b[38;5;211m!\u00a0\x1b[7m')), { where: 'shell mode' });
  t.like(inputBoxOn(`${RULE}\n  ⌕ Filter history…`), { where: 'its history search' });
  t.like(inputBoxOn(`${RULE}\n  Showing detailed transcript`), { where: 'its transcript view' });
  t.is(inputBoxOn('some other program\n$ '), undefined);
});
