import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { findProgram } from '../../scripts/setup/programs.js';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { withSeats } from '../support/terminal-seats.ts';
import { until } from '../support/until.ts';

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
