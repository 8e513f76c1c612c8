import { join } from 'node:path';
import test from 'ava';
import { roomsCommand } from '../../src/base/install.ts';
import { lead, withRoom } from '../support/in-process.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { withSeats } from '../support/terminal-seats.ts';
import { until } from '../support/until.ts';

const PLACES = {
  'outside tmux': [],
  'inside the same tmux server': ['tmux', '-u', '-L', 'test', 'new-session'],
  'inside another tmux server': ['tmux', '-u', '-L', 'other', 'new-session'],
};

for (const [place, prefix] of Object.entries(PLACES)) {
  test.serial(`attach and return, ${place}`, async (t) => {
    const { box, as, read } = await withSeats(t);
    await as(lead('shop'))("ask shop 'Ship it?' -o Yes -o No --door one");
    const screen = await openDashboard(t, box, { argv: [...prefix, ...roomsCommand('dashboard')] });
    await screen.answer('a', 'u undo');
    await screen.press('3', 'first here');
    await screen.press('j', 'second here');

    await screen.press(KEYS.enter, 'Ctrl+Q goes back');
    await until('the held answer to be sent', () => /status: final/.test(read('shop', 'D01')));
    const typed = 'abcdefghij'.repeat(8);
    for (const key of typed) screen.send(key);
    await screen.press(KEYS.enter, `heard ${typed}`);
    await screen.press(KEYS.ctrl('Q'), '╭ Agents');
    await screen.selects(/second/);
    await screen.shows(`heard ${typed}`);
    await screen.press('k', 'first here');
    t.pass();
  });
}

test.serial(
  "tmux's own detach comes back too; the live pane keeps its colour; stop asks",
  async (t) => {
    const { box, json } = await withSeats(t, ['first']);
    const screen = await openDashboard(t, box);
    await screen.press('3', 'first here');
    t.regex(screen.output, /31m[^ ]*first here/);
    await screen.press(KEYS.enter, 'Ctrl+Q goes back');
    screen.send(KEYS.ctrl('B'));
    await screen.press('d', '╭ Agents');

    await screen.press('K', 'Stop first in shop?');
    await screen.press(KEYS.enter, '? help');
    t.like(await json('ls'), [{ state: 'no_status' }]);
    await screen.press('K', 'Stop first in shop?');
    await screen.press('f', 'Not running');
  },
);

test.serial('o switches the tmux client, and Ctrl+Q switches it back', async (t) => {
  const { box, tmux } = await withSeats(t, ['first']);
  const argv = [
    ...PLACES['inside the same tmux server'],
    '-s',
    'mine',
    ...roomsCommand('dashboard'),
  ];
  const screen = await openDashboard(t, box, { argv });
  await screen.press('3', 'first here');
  await screen.press('o', 'Ctrl+Q goes back');
  t.is(tmux('test', 'list-clients', '-F', '#{session_name}').trim().split('/').at(-1), 'first');
  await screen.press(KEYS.ctrl('Q'), '╭ Agents');
});

test.serial('attaching works without node-pty too', async (t) => {
  const { box } = await withSeats(t, ['first']);
  const withoutPty = box.write(
    join(box.root, 'without-pty.cjs'),
    "const Module = require('node:module'); const load = Module._load; Module._load = (name, ...rest) => load(name === 'node-pty' ? 'absent' : name, ...rest);",
  );
  const screen = await openDashboard(t, box, { env: { NODE_OPTIONS: `--require ${withoutPty}` } });
  await screen.press('3', 'first here');
  await screen.press(KEYS.enter, 'Ctrl+Q goes back');
  await screen.press('hello\r', 'heard hello');
  await screen.press(KEYS.ctrl('Q'), '╭ Agents');
  await screen.press('1', 'Nothing needs you');
  t.pass();
});

test.serial(
  'SIGTERM while attached restores the terminal, and leaves the agent running',
  async (t) => {
    const { box, json } = await withSeats(t, ['first']);
    const screen = await openDashboard(t, box);
    await screen.press('3', 'first here');
    await screen.press(KEYS.enter, 'Ctrl+Q goes back');
    screen.pty.kill('SIGTERM');
    await screen.exited;
    t.is(screen.emulator.buffer.active.type, 'normal');
    t.like(await json('ls'), [{ state: 'no_status' }]);
  },
);

test.serial('SIGTERM restores the terminal after an editor that does not', async (t) => {
  const { box, rooms } = await withRoom(t);
  await rooms('add shop Receipts');
  const script = '#!/bin/sh\nprintf "\\033[?1049hEditing"\nexec sleep 600\n';
  const EDITOR = box.write(join(box.root, 'editor'), script, 0o755);
  const screen = await openDashboard(t, box, { env: { EDITOR } });
  await screen.press('2', /todo +Receipts/);
  await screen.press('G', /Acceptance|T01 ·/);
  await screen.press('E', 'Editing');
  screen.pty.kill('SIGTERM');
  await screen.exited;
  t.is(screen.emulator.buffer.active.type, 'normal');
});
