import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { editorAt } from '../../tui/actions/outside-tools.ts';
import { widthOf } from '../../tui/text/line.ts';
import { openReview } from '../support/review.ts';
import { openShop } from '../support/shop.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

test.serial('every kind of change reads right, with its syntax and changed words', async (t) => {
  const code = (rate: string) => `/* a\n   b */\nconst rate = ${rate}; // tax\n`;
  const files = {
    ...{ 'crlf.txt': 'a\r\nb\r\n', 'ends.txt': 'same\n', 'gone.txt': '-- a/x\n', link: 'text\n' },
    ...{ 'old name.txt': 'kept\n', 'run.sh': 'true\n', 'tax.ts': code('low') },
  };
  const shop = await openShop(t, { files });
  const wide = `${'漢字'.repeat(40)}end`;
  const { worktree } = await shop.finish({
    ...{ 'a.bin': '\0\x01', 'crlf.txt': 'a\r\nc\r\n', 'ends.txt': 'same\r\n' },
    ...{ 'tax.ts': code('high'), 'wide.txt': `${wide}\ndiff --git a/x b/x\nze\u200bro` },
  });
  shop.box.git(worktree, 'mv', 'old name.txt', '新.txt');
  for (const name of ['gone.txt', 'link']) rmSync(join(worktree, name));
  symlinkSync('tax.ts', join(worktree, 'link'));
  chmodSync(join(worktree, 'run.sh'), 0o755);
  shop.box.git(worktree, 'commit', '-am', 'More');

  const { review, text, lines, rowOf } = await openReview(shop.context, 'shop', 'T01', 47);
  for (const expected of [
    /a\.bin ─+\n {2}new file, binary\n/,
    /crlf\.txt ─+ \+1 −1\n {2}1 {3}a\n {2}2 - b\n {2}2 \+ c\n/,
    /1 - same\n {2}1 \+ same‹CR›\n/,
    /gone\.txt ─+ −1\n {2}deleted\n {2}1 - -- a\/x\n/,
    /link ─.*\n {2}deleted, new symbolic link\n {2}1 - text\n {2}1 \+ tax\.ts\n/,
    /run\.sh ─+\n {2}now executable\n/,
    /1 \+ (漢字){10}\n( {2}↪ \+ (漢字){10}e?\n){3} {2}↪ \+ nd\n {2}2 \+ diff --git/,
    /3 \+ ze‹U\+200B›ro\n +no newline at the end/,
    /新\.txt ─+\n {2}renamed from old name\.txt/,
  ]) {
    t.regex(text(), expected);
  }
  t.true(lines().every((row) => widthOf(row) <= 47));

  const styleOf = (row: string, word: string) =>
    lines()[rowOf(row)].find(({ text }) => text.includes(word)).style;
  t.like(styleOf('= high', 'const'), { tone: 'special', tint: 'added' });
  t.like(styleOf('= high', 'high'), { tint: 'addedWord' });
  t.like(styleOf('= low', 'low'), { tint: 'removedWord' });
  t.like(styleOf('b */', 'b'), { tone: 'faint', italic: true });

  review.update({ query: '字end' });
  t.deepEqual(review.findNext(1), { nth: 1, count: 1 }, 'a match may span two rows');
  t.deepEqual(review.place, { path: 'wide.txt', line: 1 });
  review.resize(200, 1000);
  t.like(review.row, { code: { code: wide } });
});

test.serial('an editor gets the line in its own way, and the name as text', (t) => {
  const words = (EDITOR: string) => editorAt({ EDITOR }, '/a/$(b).js', 7).slice(2);
  t.deepEqual(words('nvim'), ['nvim "$@"', 'sh', '+7', '/a/$(b).js']);
  t.deepEqual(words('code -w'), ['code -w "$@"', 'sh', '--goto', '/a/$(b).js:7']);
});

test.serial(
  'a review at 80×24: comment, send back, read the rework, accept and land',
  async (t) => {
    const shop = await openShop(t);
    const { box } = shop;
    const { worktree } = await shop.finish({
      'cart.js': 'let total;\nlet count;\nlet spare;\n',
      'tax.js': 'let rate;\n',
    });
    const tool = box.write(join(box.root, 'tool'), '#!/bin/sh\necho "got $*"; read -r _\n', 0o755);
    shop.git('config', 'diff.tool', 'mine');
    shop.git('config', 'difftool.prompt', 'false');
    shop.git('config', 'difftool.mine.cmd', `${tool} "$BASE"`);
    const env = { VISUAL: tool };
    const screen = await openDashboard(t, box, { columns: 80, rows: 24, env });
    await screen.find('shop t01', /T01 +to review/);
    await screen.press('v', '2 files, +4 −0');
    await screen.press('?', 'Delete the comment');
    await screen.press(KEYS.esc, '2 files, +4 −0');

    await screen.press('/', 'Search the diff');
    await screen.submit('let count', 'Match 1 of 1');
    await screen.selects(/2 \+ let count/);
    await screen.press('e', /got \+2 .*cart\.js/s);
    await screen.press(KEYS.enter, '2 files');
    await screen.press('v', 'drop the range');
    await screen.press('j', /▌ +3 \+/);
    await screen.press('c', 'Comment on cart.js:2-3');
    await screen.submit('Unused', /let spare;.*\n.*Your comment on lines 2-3.*\n.*┃ Unused/);
    await screen.press('j', 'd delete');
    await screen.press('c', 'Edit the comment');
    await screen.submit(', I think', '┃ Unused, I think');
    await screen.press(' ', /▌tax\.js.*1 viewed/s);
    await screen.press('c', 'Comment on tax.js');
    await screen.submit('Never mind', '2 comments to send');
    await screen.press('}', 'd delete');
    await screen.press('d', 'Delete this comment?');
    await screen.press('y', '1 comment to send');
    await screen.press(KEYS.tab, /✓ A cart\.js +●1 \+3.*○ A tax\.js/s);
    await screen.press('q', '╭ Board');

    await screen.press('v', '1 comment to send');
    await screen.answer('a', '1 comment will not be sent');
    await screen.press('n', 's send back');
    await screen.press('s', 'Anything to add');
    await screen.press(KEYS.esc, 's send back');
    await screen.press('q', '╭ Board');
    await screen.press('r', /Review T01.*without sending 1 comment/s);
    await screen.press('s', 'Anything to add');
    await screen.press(KEYS.enter, /T01 +working/);
    t.regex((await shop.messagesTo('t01')).join(), /cart\.js:2-3\n.*count.*\n.*\nUnused, I think/);

    shop.commit(worktree, { 'cart.js': 'let total;\n' });
    await shop.set('T01', { state: 'review' });
    await screen.selects(/T01 +to review/);
    await screen.press('v', /Since your review: 1 file, \+0 −2.*You said/s);
    await screen.press('o', 'got cart.js');
    await screen.press(KEYS.enter, 'Since your review');
    await screen.press('w', '2 files, +2 −0');
    await screen.press('  a', 'pasted text');
    await screen.press('jk  ', '2 viewed');
    await screen.answer('a', /T01 +done/);

    await shop.rooms('merge', 'shop', 'T01');
    await shop.rooms('land', 'shop');
    await screen.press('1', 'ready to land');
    await screen.press('v', 'D01 against main');
    await screen.press('s', 'What should change?');
    await screen.submit('Wait', /D01 sent back · u undo/);
    await screen.press('u', 'Undone');
    await screen.press('v', 'D01 against main');
    screen.paste('a');
    await screen.shows('pasted text');
    screen.send(KEYS.ctrl('L'));
    await screen.answer('a', /D01 answered a · u undo/);
    await screen.quit();
    t.true(shop.filesOn('main').includes('cart.js'));
  },
);
