import test, { type ExecutionContext } from 'ava';
import { lead, withSamples } from '../support/in-process.ts';
import { KEYS, type Terminal } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { until } from '../support/until.ts';

/** Whether every row between the tabs and the footer has a border in its first and last cell. */
function isFramed({ emulator: { buffer, cols, rows } }: Terminal): boolean {
  const at = (x: number, y: number) => buffer.active.getLine(y)?.getCell(x)?.getChars() ?? '';
  const body = Array.from({ length: rows - 2 }, (_, row) => row + 1);
  return (
    at(0, 1) === '╭' &&
    at(0, rows - 2) === '╰' &&
    body.every((y) => /[│╭╰]/.test(at(0, y)) && /[│┃╮╯]/.test(at(cols - 1, y)))
  );
}

async function framed(t: ExecutionContext, screen: Terminal) {
  await until(
    () => `whole borders:\n${screen.screen}`,
    () => isFramed(screen) && screen.has('? help'),
  );
  t.is(screen.emulator.buffer.active.baseY, 0);
}

test.serial('every view fits every size, with wide characters, through resizes', async (t) => {
  const { box, as, rooms } = await withSamples(t);
  const wide = '日本語の見出し 🎉 👍🏽 ❤️ 👨‍👩‍👧 🇯🇵 é '.repeat(4);
  await as(lead('export'))(
    'ask export -o Yes --door one --urgent now -o',
    wide.slice(0, 40),
    '--why',
    wide,
    wide,
  );
  await rooms('add export', wide);
  await rooms('tell export', wide);
  const screen = await openDashboard(t, box, { columns: 40, rows: 12 });

  for (const [columns, rows] of [
    [40, 12],
    [80, 24],
    [200, 50],
    [61, 17],
  ] as const) {
    screen.resize(columns, rows);
    for (const [key, title] of Object.entries({
      4: '╭ Log',
      3: '╭ Agents',
      2: '╭ Board',
      1: '╭ Needs you',
    })) {
      await screen.press(key, title);
      await framed(t, screen);
    }
    t.is(screen.has('╭ Rooms'), columns >= 80);
  }

  screen.resize(20, 5);
  await screen.shows('Make this');
  screen.resize(250, 70);
  await framed(t, screen);
});

test.serial('escape sequences in records and messages never reach the terminal', async (t) => {
  const { box, rewrite } = await withSamples(t);
  const nasty = 'safe\x1b]2;owned\x07\x1b[2J\x1b[45mtext\x9b1m\u202e';
  rewrite('export', 'D02', (text) =>
    text
      .replace('What is the flag called?', nasty)
      .replace('Scripts', nasty)
      .replace('--format', nasty),
  );
  const message = {
    id: 1,
    at: '2026-03-02T10:00:00Z',
    from: nasty,
    to: 'all',
    kind: 'status',
    text: nasty,
  };
  box.write(`${box.home}/export/messages.jsonl`, `${JSON.stringify(message)}\n`);
  const screen = await openDashboard(t, box);
  await screen.shows('safetext');
  await screen.press('4', /╭ #1/);
  for (const part of ['owned', '\x1b[2J', '\x1b[45m', '\x9b', '\u202e'])
    t.false(screen.output.includes(part));
});

test.serial('a hundred changes are painted row by row, with no clearing', async (t) => {
  const { box, rewrite } = await withSamples(t);
  const screen = await openDashboard(t, box, { env: { CI: 'true' } });
  screen.output = '';
  for (let round = 0; round < 100; round++) {
    rewrite('export', 'D02', (text) => text.replace(/^title:.*/m, `title: Round ${round}.`));
    await screen.shows(`Round ${round}.`);
  }
  t.notRegex(screen.output, /\[[0-3]?J|\[\?1049/);
  t.false(screen.output.includes('Rooms'), 'a row that stayed the same was not painted again');
});

test.serial('colours follow the background, and NO_COLOR leaves shapes and words', async (t) => {
  const { box } = await withSamples(t);
  const light = await openDashboard(t, box, { background: 'ffff/ffff/ffff' });
  await until('a light selection bar', () => light.output.includes('48;5;254'));
  t.false(light.has('pasted'));

  const plain = await openDashboard(t, box, { env: { NO_COLOR: '1' } });
  t.notRegex(plain.output, /[[;](?:[349]\d|10\d)(?:;[\d;]*)?m/);
  t.regex(plain.screen, /needs you ─.*\n.*◆ export/);
  await plain.selects(/D02/);
});

test.serial(
  'a new card rings the bell, notifies the desktop and is counted in the title',
  async (t) => {
    const { box, as } = await withSamples(t);
    const screen = await openDashboard(t, box);
    let bells = 0;
    screen.emulator.onBell(() => bells++);
    const before = Number(/\((\d+)\) rooms/.exec(await until('a title', () => screen.title))?.[1]);

    await as(lead('export'))("ask export 'Ship on Friday?' -o Yes -o No --door one");
    await until('the bell', () => bells === 1);
    t.true(screen.output.includes('\x1b]9;rooms: Ship on Friday? (export D06'));
    await until('the new count', () => screen.title === `(${before + 1}) rooms`);
  },
);

test.serial('the mouse selects, and the wheel moves', async (t) => {
  const { box } = await withSamples(t);
  const screen = await openDashboard(t, box);
  const mouse = (button: number, text: string) => {
    const y = screen.rows.findIndex((row) => row.includes(text));
    screen.send(`\x1b[<${button};${(screen.rows[y] ?? '').indexOf(text) + 1};${y + 1}M`);
  };
  mouse(0, 'Sort orders');
  await screen.selects(/D03/);
  mouse(64, 'Sort orders');
  await until('the selection to move up', () => !/D03/.test(screen.selection));
  mouse(0, 'Board');
  await screen.shows('╭ Board');
  mouse(0, 'search    2');
  await screen.shows('Board · search');
  await screen.press(KEYS.esc, /╭ Board ─/);
  t.pass();
});
