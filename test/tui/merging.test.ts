import { join } from 'node:path';
import test from 'ava';
import { INT, openShop } from '../support/shop.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

test.serial('from a finished item to main: diff, review, the gate, merge and land', async (t) => {
  const shop = await openShop(t);
  const { box, finish, filesOn, fields } = shop;
  const go = join(box.root, 'go');
  const gate = box.write(
    join(box.root, 'gate'),
    `#!/bin/sh\necho "12 tests so far"; until [ -e ${go} ]; do sleep 0.1; done\n`,
    0o755,
  );
  await shop.useTeam(`repo:\n  gate: ${gate}\n`);
  await finish({ 'cart.js': 'let total = 0;\n\x1b]2;owned\x07\n', 'tax.js': 'let rate;\n' });
  await finish({ 'other.js': 'let other;\n' });
  const screen = await openDashboard(t, box);
  await screen.find('shop t01', /T01 +to review/);

  await screen.press('v', '2 files, +3 −0');
  await screen.shows(/cart\.js ─.* 1 \+ let total = 0;.* 2 \+ ‹U\+001B›\]2;owned/s);
  t.not(screen.title, 'owned');
  await screen.press('q', '╭ Board');
  await screen.press('r', 'Review T01');
  await screen.press(KEYS.enter, /T01 +done/);

  await screen.press('m', 'gate running');
  await screen.shows(/The gate runs on T01.*12 tests so far/s);
  await screen.press('?', 'Undo the last answer');
  await screen.press('q', '╭ Board');
  box.write(go, '');
  await screen.selects(/T01 .*merged/);
  await screen.loses('Merging');
  t.true(filesOn(INT).includes('cart.js'));

  await screen.press('M', 'ready to land');
  await screen.press('v', '+ let rate;');
  await screen.press('q', 'Needs you');
  await screen.answer('a', 'u undo');
  // Its receipt would otherwise replace a later line in the footer.
  await screen.shows('✓ saved');

  await screen.find('shop t02', /T02 +to review/);
  await screen.press('r', 'Review T02');
  await screen.press('s', 'What should change?');
  await screen.submit('Name it better', /T02 +working/);
  await screen.command('prune', /Prune shop\?.*T01/s);
  await screen.press('y', 'Pruned 1 worktree');
  await screen.quit();
  t.true(filesOn('main').includes('cart.js'));
  t.like(await fields('T02'), { state: 'doing' });
});

test.serial('a red gate shows its output, and a conflict is marked on both items', async (t) => {
  const shop = await openShop(t, { team: 'repo:\n  gate: echo "totals are wrong"; false\n' });
  await shop.finish({ 'cart.js': 'one\n' });
  await shop.finish({ 'cart.js': 'two\n' });
  for (const id of ['T01', 'T02']) await shop.set(id, { state: 'doing' });
  await shop.rooms('sweep');
  const screen = await openDashboard(t, shop.box);
  await screen.find('shop t01', /T01 .*≠ conflicts T02/);
  await screen.shows(/≠ conflicts T01.*T01 and T02 both change cart\.js/s);

  await shop.set('T01', { state: 'done' });
  await screen.selects(/T01 +done/);
  await screen.press('m', /╭ The gate failed.*│ totals are wrong/s);
  t.deepEqual(shop.filesOn(INT), ['README.md']);
});
