// Forms, the palette, search, the log and the digest.
import { join } from 'node:path';
import test from 'ava';
import { HOUR } from '../../src/base/time.ts';
import { markLooked } from '../../src/snapshot/digest.ts';
import { inProcess, lead, withRoom, withSamples, worker } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

test.serial('with no rooms it explains the first step, and a refusal keeps the form', async (t) => {
  const box = new Sandbox(t);
  const screen = await openDashboard(t, box, {
    env: { CLAUDE_ROOMS_CLAUDE: join(box.root, 'absent') },
  });
  t.regex(screen.screen, /Welcome to rooms.*Make a room.*Try the demo/s);
  await screen.press('N', 'New room');
  await screen.submit('Plan the garden party', /✗ .*git repo/);
  t.regex(screen.screen, /Plan the garden party.*plan-garden/s);

  await screen.press(`${KEYS.tab}${KEYS.tab}${KEYS.ctrl('U')}`, 'a room for talk alone');
  await screen.press(KEYS.enter, /✗ .*Claude Code/);
  t.true(screen.has('Agents · plan-garden'));
  t.notRegex(screen.screen, /\bat .*:\d+/);
});

test.serial(
  'an item is added, edited in $EDITOR and dropped, and the room is closed',
  async (t) => {
    const { box, read } = await withRoom(t);
    const editor = box.write(
      join(box.root, 'editor'),
      '#!/bin/sh\necho "Title?"; read -r t; sed "s/^title:.*/title: $t/" "$1" >"$1.new"; mv "$1.new" "$1"; [ "$t" != Oops ]\n',
      0o755,
    );
    const screen = await openDashboard(t, box, { env: { EDITOR: editor } });
    await screen.press('A', 'New item in shop');
    await screen.press('Print receipts\r', 'Print receipts');
    await screen.submit('They add up', 'T01 is added');
    await screen.selects(/T01 +todo +Print receipts +ready/);
    await screen.shows(/Acceptance.*○ They add up/s);

    await screen.press('E', 'Title?');
    await screen.press('Oops\r', 'Your text is kept in');
    await screen.press('E', /Title\?\s*$/);
    await screen.press('Email receipts\r', 'T01 is saved');
    await screen.selects(/Email receipts/);

    await screen.press('p', 'shop is paused');
    await screen.press('p', 'shop is resumed');
    await screen.command('close the room', 'Close shop');
    await screen.submit('Gave up', /✗ .*T01/);
    await screen.press(KEYS.esc, '? help');
    await screen.command('drop', 'Drop T01');
    await screen.submit('Not needed', /T01 +dropped/);
    await screen.command('close the room', 'Gave up');
    await screen.press(KEYS.enter, 'shop is closed');
    t.regex(read('shop', 'BRIEF'), /closed: .*Gave up/);
  },
);

test.serial(
  'search reads the text of records; the palette explains, and runs any command',
  async (t) => {
    const { box } = await withSamples(t);
    const screen = await openDashboard(t, box);
    await screen.find('order is one line', /T02/);
    await screen.press('r', 'T02 is todo, not in review');
    await screen.press('/', 'Words in any');
    await screen.submit('which json library', /╭ D05/);
    await screen.press('q', '╭ Board');

    await screen.command('interrupt its', 'It works on an agent');
    await screen.command('rooms show export "D02"', 'Press Enter to go back');
    t.true(screen.has('What is the flag called?'));
    await screen.press(KEYS.enter, '╭ Board');
    await screen.press('?', 'Undo the last answer');
  },
);

test.serial('the log follows live, in threads, and can be filtered and replied to', async (t) => {
  const { box, as, json } = await withRoom(t);
  const screen = await openDashboard(t, box);
  await screen.press('4', 'No messages yet');
  await as(worker('shop', 'scout'))("tell shop 'Tabs or spaces?' --kind question");
  await as(worker('shop', 'scout'))("tell shop 'CI is red' --kind warning");
  await screen.selects(/CI is red/);
  await as(lead('shop'))('tell shop Spaces --re 1');
  await screen.selects(/└ answer .*Spaces/);
  await screen.shows(/CI is red.*\n.*Tabs or spaces\?.*\n.*└ answer/);

  await screen.press('f', 'Show in the log');
  await screen.submit('warning', 'only warning');
  t.false(screen.has('Tabs or spaces'));
  await screen.press('r', 'Reply to #2');
  await screen.submit('Fixed on main', /└ answer.*Fixed on main/);
  t.like((await json('messages shop')).at(-1), { from: 'owner', re: 2 });
});

test.serial('after an absence it opens on the digest', async (t) => {
  const { box, home, rooms } = await withSamples(t);
  markLooked(home, new Date(Date.now() - 8 * HOUR));
  await rooms('answer export D02 a');
  const screen = await openDashboard(t, box);
  await screen.selects(/While you were away +1 decided/);
  await screen.shows(/The last 8h.*What is the flag called/s);
  screen.send('x');
  await screen.loses('While you were away');
  await screen.quit();
  t.false((await openDashboard(t, box)).has('While you were away'));
});

test.serial('the form asks before it opens a second room in a repo', async (t) => {
  const { box, rooms, json } = await inProcess(t);
  box.repo();
  await rooms('new shop Shop');
  const screen = await openDashboard(t, box, {
    env: { CLAUDE_ROOMS_CLAUDE: join(box.root, 'absent') },
  });
  await screen.press('N', 'New room');
  await screen.submit('Write the blog', /has shop open.*beside\?/s);
  t.is((await json('status')).length, 1);
  await screen.press(KEYS.enter, 'Agents · write-blog');
  t.is((await json('status')).length, 2);
});
