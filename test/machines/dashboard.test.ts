import test from 'ava';
import { overSsh } from '../support/remote-room.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

test.serial(
  'the dashboard shows and attaches over ssh, and takes keys while it hangs',
  async (t) => {
    const { rooms, box, sshd } = await overSsh(t);
    await rooms('open export away --target remote --backend shell');
    await rooms('send export away --no-wait', 'echo remote-$((6*7))');
    await rooms('open export near --backend shell');
    await rooms('send export near --no-wait', 'echo near-$((6*7))');

    const screen = await openDashboard(t, box);
    await screen.press('3', 'remote-42');
    await screen.press(KEYS.enter, 'Ctrl+Q goes back');
    await screen.press(KEYS.ctrl('Q'), '╭ Agents');

    sshd.freeze();
    await screen.shows('unknown');
    await screen.press('j', 'near-42');
    t.pass();
  },
);
