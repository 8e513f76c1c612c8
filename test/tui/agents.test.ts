// Watching and attaching, with a plain program in place of an agent.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { findProgram } from '../../scripts/setup/programs.js';
import { roomsCommand } from '../../src/base/install.ts';
import { lead, withRoom } from '../support/in-process.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { until } from '../support/until.ts';

const ECHO = [
  'sh',
  '-c',
  `printf '\\033[31m{name} here\\033[0m\\n'; while read -r l; do echo "heard $l"; done`,
];

async function withSeats(t: ExecutionContext, names = ['first', 'second']) {
  const world = await withRoom(t);
  world.box.configure({ backends: { echo: { command: ECHO } } });
  await Promise.all(
    names.map((name) => world.rooms(`open shop ${name} --backend echo --cwd ${world.box.user}`)),
  );
  const tmux = (socket: string, ...args: string[]) =>
    spawnSync('tmux', ['-L', socket, ...args], { env: world.box.env, encoding: 'utf8' }).stdout;
  t.teardown(() => tmux('other', 'kill-server'));
  return { ...world, tmux };
}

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

test.serial('after a reboot one row brings the lost sessions back', async (t) => {
  const { box, tmux, json } = await withSeats(t);
  tmux('test', 'kill-server');
  const screen = await openDashboard(t, box);
  await screen.selects(/Bring back 2 lost sessions/);
  await screen.press(KEYS.enter, '2 sessions started');
  t.like(await json('ls'), [{ state: 'no_status' }, { state: 'no_status' }]);
});

test.serial(
  'with twenty sessions and tmux stalled, keys work and polls do not pile up',
  async (t) => {
    const { box, rooms } = await withSeats(
      t,
      Array.from({ length: 20 }, (_, index) => `seat-${index}`),
    );
    const [calls, stall] = [join(box.root, 'calls'), join(box.root, 'stall')];
    box.write(
      join(box.folder('slow'), 'tmux'),
      `#!/bin/sh\nwhile [ -e ${stall} ]; do [ "$seen" ] || echo "$*" >>${calls}; seen=1; sleep 0.1; done\nexec ${findProgram('tmux')} "$@"\n`,
      0o755,
    );
    const screen = await openDashboard(t, box, {
      env: { PATH: `${box.root}/slow:${box.env.PATH}` },
    });
    await screen.press('3', 'seat-0 here');
    box.write(calls, '');
    box.write(stall, '');
    await until('a stalled call', () => readFileSync(calls, 'utf8') !== '');

    for (let row = 2; row <= 20; row++) {
      await screen.press('j', `${row} of 20`);
      await rooms('tell shop', `Change ${row}`);
    }
    // One look at all the sessions, and one at the selected pane.
    t.true(readFileSync(calls, 'utf8').trim().split('\n').length <= 2, readFileSync(calls, 'utf8'));
  },
);
