// What only the palette does, and the keys that no daily journey passes.

import { join } from 'node:path';
import test from 'ava';
import { writeClosedJobs } from '../bench/records.ts';
import { withRoom } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';
import { INT, openShop } from '../support/shop.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { withSeats } from '../support/terminal-seats.ts';

test.serial('a merge is synced and reverted, and records are changed', async (t) => {
  const { box, repo, commit, finish, rooms, fields, filesOn } = await openShop(t);
  await finish({ 'cart.js': 'let total;\n' });
  await rooms('merge', 'shop', 'T01');
  await rooms('ask', 'shop', 'In cents?', '--premise');
  commit(repo, { 'news.md': 'From main\n' });
  const screen = await openDashboard(t, box);

  await screen.command('withdraw', 'Withdraw P01');
  await screen.submit('Moot', 'P01 is withdrawn');
  await screen.command('go to a room', 'Which room?');
  await screen.press(KEYS.enter, 'Needs you · shop');
  await screen.command('set a field', 'Set a field of BRIEF');
  await screen.press('budget_usd\t', 'budget_usd');
  await screen.submit('25', 'budget_usd of BRIEF is now 25');
  await screen.command('digest', /The last 24h.*T01 is merged/s);
  await screen.press('q', 'Needs you');

  await screen.command('sync', `✓ ${INT}`);
  await screen.find('shop t01', /T01 .*merged/);
  await screen.command('revert', 'Revert T01?');
  await screen.press('y', /T01 +to review/);
  t.deepEqual(filesOn(INT), ['README.md', 'news.md']);

  await rooms('close', 'shop', 'Gave up', '--force');
  await screen.shows('✓ shop');
  await screen.command('reopen', 'shop is open again');
  t.falsy((await fields('BRIEF')).closed);
});

test.serial(
  'an archived room is out of sight until it is searched for, and can be deleted',
  async (t) => {
    const { box, json } = await withRoom(t);
    writeClosedJobs(box.home, 2);
    const screen = await openDashboard(t, box);
    t.false(screen.has('job-'));
    await screen.press('/', 'Words in any');
    await screen.press('job-2 brief', 'archived  job-2');
    await screen.press(KEYS.enter, 'Board · job-2');
    t.false(screen.has('job-1'));
    await screen.command('delete the room', 'Delete job-2?');
    await screen.press('y', 'job-2 is deleted');
    t.deepEqual(
      (await json('status --all')).map(({ room }) => room),
      ['job-1', 'shop'],
    );
  },
);

test.serial('a room goes down and comes up, unless it is paused', async (t) => {
  const { box, json } = await withSeats(t, ['first']);
  const screen = await openDashboard(t, box);
  await screen.press('3', 'first here');
  await screen.command('down', 'Stop every session in shop?');
  await screen.press('y', '1 session stopped');
  await screen.shows('Start it again');
  await screen.command('pause the room now', 'shop is paused');
  await screen.command('up', '! shop is paused');
  await screen.press('p', 'shop is resumed');
  await screen.command('up', '1 session started');
  t.like(await json('ls'), [{ member: 'first', state: 'no_status' }]);
});

test.serial('the rest run their commands, and the service is asked about first', async (t) => {
  const { box } = await withRoom(t);
  const screen = await openDashboard(t, box, {
    env: { CLAUDE_ROOMS_CLAUDE: join(box.root, 'absent') },
  });
  for (const [words, command, asked, typed] of [
    ['check the team', 'check shop'],
    ['doctor', 'doctor'],
    ['targets', 'targets'],
    ['open a seat', 'open shop scout', 'Its name', 'scout'],
    ['invite', 'invite shop laptop', 'Its name', 'laptop'],
    ['connect', 'connect cursor', 'codex or cursor', 'cursor'],
    ['install', 'install'],
  ] as const) {
    const ran = `$ rooms ${command}\n`;
    await screen.command(words, asked ?? ran);
    if (typed) await screen.submit(typed, ran);
    const isAsking = /\[y\/N\]\s*$/;
    await screen.shows(/(?:\[y\/N\]|Press Enter to go back\.)\s*$/);
    if (screen.has(isAsking)) await screen.press(KEYS.enter, /go back\.\s*$/);
    t.notRegex(screen.screen, /has no flag|Usage:|is not a command/i);
    await screen.press(KEYS.enter, '? help');
  }
  await screen.command('service', 'Install the page as a service?');
});

test.serial('D plays the demo, and comes back to the empty dashboard', async (t) => {
  const box = new Sandbox(t);
  const screen = await openDashboard(t, box);
  await screen.press('D', 'Scripted demo');
  await screen.press('q', 'Welcome to rooms');
  t.deepEqual(await box.json('status'), []);
});
