// Starting jobs and chats from the dashboard.
import { join } from 'node:path';
import test from 'ava';
import stripAnsi from 'strip-ansi';
import { roomsCommand } from '../../src/base/install.ts';
import { withClaude } from '../support/claude.ts';
import { withJobs } from '../support/jobs.ts';
import { bash, say } from '../support/model.ts';
import { KEYS, Terminal } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

const TRACE = Array.from({ length: 60 }, (_, at) => `    at step${at} (cart.js:${at}:1)`);

test.serial('a job is one key, its text and Enter, and the next need not wait', async (t) => {
  const { box, repo, commit, json, read } = await withJobs(t);
  commit(repo, 'package.json', '{ "scripts": { "test": "node --test" } }');
  const go = join(box.root, 'go');
  const screen = await openDashboard(t, box, { columns: 80, rows: 24 });
  t.regex(screen.screen, /Welcome to rooms.*J {2}Start a job.*N {2}Make a room/s);

  await screen.press('J', /New job.*Repo +\S+.*Lands +on its own/s);
  screen.paste(['Cart crashes', ...TRACE].join('\r'));
  await screen.shows('61 lines');
  await screen.press(KEYS.enter, 'Use the commands found in this repo?');
  await screen.press(KEYS.esc, 'J did not start');
  await screen.press('J', 'at step59');
  await screen.press(KEYS.enter, 'Fix them first');
  await screen.press('f', 'Bootstrap');
  screen.send(KEYS.ctrl('u'));
  screen.paste(`echo installing; until [ -e ${go} ]; do sleep 0.1; done`);
  await screen.press(KEYS.enter, 'Starting Cart crashes… installing');
  t.false(screen.has('stuck'));

  await screen.press('J', 'Type or paste it');
  await screen.press('Rename totals', 'Rename totals');
  screen.send(KEYS.tab.repeat(3));
  await screen.submit('nowhere', /Rename totals.*has no branch.*"nowhere"/s);
  await screen.press(KEYS.ctrl('u'), 'carry on from its work');
  await screen.press(KEYS.enter, '(and 1 more)');
  box.write(go, '');
  await screen.shows('has started');
  await screen.quit();

  const states = (await json('ls')).map((it: Record<string, string>) => `${it.room} ${it.state}`);
  t.deepEqual(states.sort(), ['cart-crashes no_status', 'rename-totals no_status']);
  t.regex(read('cart-crashes', 'T01'), /Cart crashes\n +at step0 \S+\n +at step1 .*at step59/s);
});

test.serial("a job goes to the selection's repo, and says whether it joins a room", async (t) => {
  const { box, repo, rooms, json } = await withJobs(t);
  await rooms('new shop Shop');
  const screen = await openDashboard(t, box, { cwd: box.repo('elsewhere') });
  await screen.press('J', /Repo +\S+elsewhere.*Lands +on its own/s);
  await screen.press('Add a tax', 'Add a tax');
  screen.send(KEYS.esc);
  await screen.loses('New job');
  await screen.press('2', '╭ Board');
  await screen.press('J', /Add a tax.*Lands +‹ with the open room shop/s);
  await screen.press(KEYS.enter, 'T01 of shop has started');
  await screen.press('J', 'Type or paste it');
  await screen.press(`${KEYS.tab}${KEYS.tab}${KEYS.right}`, '‹ on its own');
  await screen.press(KEYS.enter, 'Say what to do');
  screen.send(KEYS.up.repeat(2));
  await screen.submit('Fix footer', 'fix-footer has started');
  await screen.quit();
  t.is((await json('path fix-footer')).path, `${repo}-fix-footer-t01`);
});

test.serial('a chat takes the terminal, from the dashboard and the command line', async (t) => {
  const { box, model } = await withClaude(t);
  model
    .agent('chat/t01')
    .when(/add a note/, bash('echo hi > note && git add . && git commit -qm Note'), say('Noted.'));
  model.agent('why-slow/t01').script(say('It is the index.'));
  const screen = await openDashboard(t, box);
  await screen.press('C', 'New chat');
  await screen.press(KEYS.enter, /❯.*Ctrl\+Q goes back/s);
  t.false(stripAnsi(screen.output).includes('╭ Agents'), 'no preview of its prompt comes first');
  await screen.submit('add a note', 'Noted.');
  await screen.press(KEYS.ctrl('q'), 'M hands in its work');

  for (const [words, said, after] of [
    [['chat', 'chat'], 'Noted.', 'detached'],
    [['do', '--chat', 'Why slow?'], 'It is the index.', 'rooms land why-slow'],
  ] as const) {
    const terminal = new Terminal(roomsCommand(...words), { env: box.env, cwd: box.cwd });
    t.teardown(() => terminal.close());
    await terminal.shows(said);
    await terminal.press(KEYS.ctrl('q'), after);
    t.like(await terminal.exited, { exitCode: 0 });
  }
  await screen.press('M', 'Land "Note" on main?');
});
