// Each way in which a key must not answer a card.
import { setTimeout as sleep } from 'node:timers/promises';
import test, { type ExecutionContext } from 'ava';
import { roomsCommand } from '../../src/base/install.ts';
import { lead, withRoom } from '../support/in-process.ts';
import { KEYS } from '../support/terminal.ts';
import { DashboardTerminal, openDashboard } from '../support/terminal-dashboard.ts';

async function withCards(t: ExecutionContext) {
  const world = await withRoom(t);
  const ask = (title: string, flags = '') =>
    world.as(lead('shop'))(`ask shop '${title}' -o Yes -o No --door one ${flags}`);
  for (const title of ['First?', 'Second?', 'Third?']) await ask(title);
  const waiting = async () =>
    (await world.json('inbox')).map(({ id }: { id: string }) => id).sort();
  return { ...world, ask, waiting };
}

/** Sends a key the moment that something is painted, as a finger already on its way would. */
function pressOn(screen: DashboardTerminal, painted: string, key: string) {
  const listener = screen.pty.onData((data) => {
    if (!data.includes(painted)) return;
    listener.dispose();
    screen.send(key);
  });
}

test.serial('pasted text answers nothing, marked as a paste or not', async (t) => {
  const { box, waiting } = await withCards(t);
  const screen = await openDashboard(t, box);
  for (const text of ['\x1b[200~a\x1b[201~', 'a bad cab', 'nice work\r', '\r\r', 'ja']) {
    await screen.press(text, 'looked like pasted text');
    screen.send(KEYS.ctrl('L'));
    await screen.loses('looked like pasted text');
  }
  await screen.quit();
  t.deepEqual(await waiting(), ['D01', 'D02', 'D03']);
});

for (const [name, key, most] of [
  ['letter', 'a', 1],
  ['Enter', KEYS.enter, 0],
] as const) {
  test.serial(`a held ${name} answers no further card`, async (t) => {
    const { box, waiting } = await withCards(t);
    const screen = await openDashboard(t, box);
    for (let repeat = 0; repeat < 40; repeat++) {
      screen.send(key);
      await sleep(repeat === 0 ? 250 : 30);
    }
    await screen.shows(/Not answered|pasted text/);
    await screen.close();
    t.true((await waiting()).length >= 3 - most);
  });
}

test.serial(
  'the selection follows its card, and a changed or vanished card is not answered',
  async (t) => {
    const { box, ask, rewrite, as, waiting } = await withCards(t);
    const screen = await openDashboard(t, box);
    await ask('On fire?', '--urgent now');
    await screen.shows('On fire?');
    t.regex(screen.selection, /D01/);

    pressOn(screen, 'Reworded?', 'a');
    rewrite('shop', 'D01', (text) => text.replace('First?', 'Reworded?'));
    await screen.shows('Not answered: D01 just changed');

    pressOn(screen, 'D01 has gone', 'a');
    await as(lead('shop'))('withdraw shop D01 moot');
    await screen.shows('Not answered: D01 has gone');
    await screen.quit();
    t.deepEqual(await waiting(), ['D02', 'D03', 'D04']);
  },
);

test.serial(
  'a card that arrives in an empty inbox, or changes under a note, waits too',
  async (t) => {
    const { box, as, rewrite, read } = await withRoom(t);
    const screen = await openDashboard(t, box);
    await screen.shows('Nothing needs you');
    pressOn(screen, 'Ship it?', 'a');
    await as(lead('shop'))("ask shop 'Ship it?' -o Yes -o No --door one");
    await screen.shows('Not answered: D01 just arrived');

    await screen.press('n', 'Answer D01');
    rewrite('shop', 'D01', (text) => text.replace('Ship it?', 'Drop it?'));
    await screen.shows('Drop it?');
    await screen.submit('fine by me', 'D01 changed while you wrote');
    await screen.close();
    t.regex(read('shop', 'D01'), /status: open/);
  },
);

test.serial('where only the list fits, a letter shows the card first', async (t) => {
  const { box, waiting } = await withCards(t);
  const screen = await openDashboard(t, box, { columns: 40, rows: 12 });
  t.false(screen.has('Yes'));
  await screen.press('a', 'Read D01 first');
  t.true(screen.has('a  Yes'));
  await screen.answer('b', 'D01 answered b');
  await screen.quit();
  t.deepEqual(await waiting(), ['D02', 'D03']);
});

test.serial('a key typed before the first frame is dropped', async (t) => {
  const { box, waiting } = await withCards(t);
  const screen = new DashboardTerminal(roomsCommand(), { env: box.env });
  t.teardown(() => screen.close());
  screen.send('a');
  await screen.shows('? help');
  await screen.press('2', 'Board ─');
  await screen.quit();
  t.deepEqual(await waiting(), ['D01', 'D02', 'D03']);
});
