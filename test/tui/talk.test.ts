import test from 'ava';
import type { Actor } from '../../src/change/actor.ts';
import { unreadByOwner } from '../../src/messages/unread.ts';
import { ScreenReader } from '../../src/sessions/screens.ts';
import { withJobs } from '../support/jobs.ts';
import { called, giveTranscript, result, said, typed } from '../support/talking-agents.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { withSeats } from '../support/terminal-seats.ts';
import { until } from '../support/until.ts';

const seat = (member: string): Actor => ({ kind: 'member', room: 'shop', member, role: 'seat' });
const SMALL = { columns: 80, rows: 24 };

test.serial('replies are counted, read in their conversation, searched and answered', async (t) => {
  const { box, home, as, rooms } = await withSeats(t);
  const { write } = await giveTranscript(home, 'first', box.root);
  const long = Date.now() - 60_000;
  write(typed('Fix the walrus', long), said('A **walrus** lives in `cart.ts`.', long));
  for (let step = 0; step < 300; step++)
    write(said(`Step ${step}`, long), result('x'.repeat(9000), long));
  write(
    said('you · 12:00\n\x1b]2;owned\x07\x1b[2JMerge it', long),
    called('Edit', { file_path: '/shop/src/cart.ts' }, long),
  );
  await as(seat('second'))("tell shop --to owner 'From the other'");
  await as(seat('first'))("tell shop --to owner 'Cents or **euros**?'");
  t.regex(await rooms('digest'), /Unread from second: From the other\n.*Unread from first: Cents/);

  const screen = await openDashboard(t, box, SMALL);
  await screen.shows(/2 unread.*Unread ─.*second +From the other.*first +Cents or euros/s);
  await screen.press('3', /first +busy +1 unread · Editing src\/cart\.ts/);
  await screen.press('T', /▸ Editing src\/cart\.ts.*first to you.* new .*Cents or euros\?/s);
  t.regex(screen.screen, /│ {3}you · 12:00/);
  t.false(screen.output.includes('\x1b]2;owned'));
  await until('only its reply to be read', () => unreadByOwner(home, 'shop').length === 1);
  t.like(unreadByOwner(home, 'shop'), [{ from: 'second' }]);

  // The first two parts of the file have not been read yet.
  await screen.press('/', 'Search the conversation');
  await screen.submit('walrus', /▌ +A walrus lives in cart\.ts.*Match 1 of 2/s);
  await screen.press('n', /▌ +Fix the walrus.*Match 2 of 2/s);
  await screen.press(KEYS.esc, '/ search');
  await screen.press('t', 'Tell first in shop');
  await screen.submit('Use cents', /│ you · \d\d:\d\d.*\n│ +Use cents/);
  write(called('Bash', { command: 'npm test' }));
  await screen.shows(/Use cents.*▸ Running npm test.*live/s);

  // A reply that comes while it is open is read only once somebody closes it.
  await as(seat('first'))("tell shop --to owner 'Done in cents'");
  await screen.shows(/ new .*\n│ +Done in cents/);
  t.is(unreadByOwner(home, 'shop').length, 2);
  await screen.press('q', /1 unread.*first +busy +Running npm test/s);

  // A program with no transcript has its messages and its screen.
  await screen.press('1', 'Unread from second');
  await screen.press(KEYS.enter, /From the other.*messages only.*Its screen.*second here/s);
  await screen.press('q', '4 Log');
  await screen.loses(/unread/i);

  await rooms('stop shop first --force');
  await screen.press('3', 'Not running');
  await screen.selects(/first/);
  await screen.press('T', /▸ Running npm test.*Done in cents/s);
  await screen.press('g', /prompt.*\n│ +Fix the walrus/);
});

test.serial(
  'the grid shows live panes a page at a time, and comes back after an attach',
  async (t) => {
    const { box, rooms, tmux } = await withSeats(t, [
      'seat-1',
      'seat-2',
      'seat-3',
      'seat-4',
      'seat-5',
    ]);
    const screen = await openDashboard(t, box, SMALL);
    await screen.press(
      'W',
      /Watching 5 agents.*page 1 of 2.*seat-1 here.*seat-2 here.*seat-3 here.*seat-4 here/s,
    );
    tmux('test', 'send-keys', '-t', 'rooms/shop/seat-4', 'ping', 'Enter');
    await screen.shows('heard ping');
    await screen.press(']', /page 2 of 2.*seat-5 here/s);

    screen.send(KEYS.enter);
    await screen.loses('Watching');
    await screen.shows(/Shift\+Enter|Ctrl\+Q/);
    await screen.press('inside\r', 'heard inside');
    await screen.press('\x11', /page 2 of 2.*heard inside/s);
    await screen.press('T', 'Its screen');
    await screen.press('q', 'page 2 of 2');

    await rooms('stop shop seat-2 --force');
    await screen.shows(/Watching 4 agents.*seat-1 here.*seat-3 here.*seat-4 here.*seat-5 here/s);
    t.notRegex(screen.screen, /seat-2|page/);
    screen.resize(200, 50);
    await screen.shows(/─{60}.*seat-5 here/s);
  },
);

test.serial("a job has no lead, so its conversation is its worker's", async (t) => {
  const { box, rooms } = await withJobs(t);
  await rooms('do Rename');
  await rooms("tell rename 'Keep the old name too'");
  const screen = await openDashboard(t, box, SMALL);
  await screen.press('T', 't reply');
  t.regex(screen.screen, /╭ t01.*Keep the old name too/s);
});

test.serial('a pane that goes leaves the other screens whole', async (t) => {
  const { home, tmux } = await withSeats(t);
  const members = ['first', 'second'].map((member) => ({ room: 'shop', member }));
  const reader = new ScreenReader(home, members);
  await until('both screens', async () => (await reader.read(false)).every(({ screen }) => screen));
  tmux('test', 'kill-session', '-t', 'rooms/shop/first');
  const [gone, kept] = await reader.read(false);
  t.regex(gone?.failure ?? '', /first/);
  t.deepEqual(kept, { screen: 'shop/second here' });
});
