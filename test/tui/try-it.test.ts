// The owner's shell, editor and own commands, and their checkout of what would land.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { showPath } from '../../src/actions/rooms/path.ts';
import { bindOwnCommands } from '../../tui/actions/own-commands.ts';
import { ACTION_TABLE } from '../../tui/actions/table.ts';
import { worker } from '../support/in-process.ts';
import { openShop } from '../support/shop.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

const SET_UP = {
  files: { '.gitignore': 'deps\n' },
  team: 'repo:\n  bootstrap: echo "for $ROOMS_ROLE" >> deps\n',
};

test.serial('a command may take a key that was freed, but not one in use', (t) => {
  const commands = {
    Test: { key: 'N', run: 'true' },
    Lint: { key: 'N', run: 'true' },
    Serve: { key: 'a', run: 'true' },
    Build: { key: 'Hyper+B', run: 'true' },
  };
  const { keymap, faults } = bindOwnCommands(commands, { N: ['F2'] }, ACTION_TABLE);
  t.deepEqual(Object.values(keymap), [['F2'], ['N']]);
  t.regex(faults.join('\n'), /Lint.*"Test".*\n.*Serve.*"Answer with.*\n.*"Hyper\+B" is not a key/);
});

test.serial('each land card has its own checkout, which goes unless it was changed', async (t) => {
  const { box, context, finish, rooms, json, read, shown } = await openShop(t, SET_UP);
  const pathOf = async (id: string) => (await json('path', 'shop', id)).path;
  const propose = async (files: Record<string, string>) => {
    await rooms('merge', 'shop', (await finish(files)).id);
    await rooms('land', 'shop');
    return (await json('inbox'))[0].id;
  };
  const firstCard = await propose({ 'cart.js': 'one\n' });
  const asWorker = { ...context, actor: worker('shop', 't01') };
  await t.throwsAsync(showPath(asWorker, { room: 'shop', item: firstCard }), { message: /owner/ });
  const first = await pathOf(firstCard);
  box.write(join(first, 'cart.js'), 'mine\n');
  t.is(await pathOf(firstCard), first);
  t.regex(shown.at(-1) ?? '', /has changes of its own/);
  t.is(read(first, 'deps'), 'for owner\n');

  const secondCard = await propose({ 'tax.js': 'two\n' });
  const second = await pathOf(secondCard);
  await rooms('prune', 'shop', '--yes');
  t.deepEqual([read(second, 'cart.js'), read(second, 'tax.js')], ['one\n', 'two\n']);
  await rooms('answer', 'shop', secondCard, 'a');
  t.is(box.git(second, 'diff', 'main'), '');
  t.regex(await rooms('prune', 'shop', '--yes'), /uncommitted changes to cart\.js/);
  t.false(existsSync(second));
  t.is(read(first, 'cart.js'), 'mine\n');
  box.git(first, 'commit', '-am', 'Mine');
  t.regex(await rooms('prune', 'shop', '--yes'), /1 commit not merged/);
});

test.serial('the shell, the editor and own commands run in the selection', async (t) => {
  const { box, finish, rooms, json } = await openShop(t, SET_UP);
  const title = `Say $(echo hi); "it's" \`here\``;
  await finish({ 'cart.js': 'let total;\n' }, { title });
  const run = 'echo "[$SELECTED_TITLE] $SELECTED_ID $SELECTED_FILE"';
  box.configure({ commands: { 'Show it': { key: 'X', run } } });
  const EDITOR = box.write(join(box.root, 'ed'), '#!/bin/sh\necho "$PWD: $*"; read x\n', 0o755);
  const env = { SHELL: '/bin/sh', PS1: 'ready> ', EDITOR };
  const screen = await openDashboard(t, box, { env, columns: 160, rows: 70 });
  await screen.press('?', /Your commands.*X +Show it/s);
  await screen.press('q', '? help');
  await screen.find('shop t01', /T01/);
  await screen.command('show it', `[${title}] T01`);
  await screen.shows('Press Enter');
  await screen.press(KEYS.enter, '? help');
  await screen.press('V', 'app-shop-t01: .');
  await screen.press(KEYS.enter, '? help');

  await rooms('merge', 'shop', 'T01');
  await screen.press('M', '! try it');
  await screen.press('v', '+ let total;');
  await screen.press('X', /\] D\d+ cart\.js\s+Press Enter/);
  await screen.press(KEYS.enter, '+ let total;');
  await screen.press('e', /app-shop-try\.\w+: \+1 \S+try\.\w+\/cart\.js/);
  await screen.press(KEYS.enter, '+ let total;');
  await screen.press('!', /would land.*ready>/s);
  const [{ id }] = await json('inbox');
  await rooms('answer', 'shop', id, 'a');
  await rooms('prune', 'shop', '--yes');
  await screen.press('cat cart.js deps\r', /let total;\nfor owner/);
  await screen.press('exit 3\r', '+ let total;');
  t.false(screen.has('status 3'));
});
