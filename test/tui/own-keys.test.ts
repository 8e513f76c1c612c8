// The owner's own keys, keyboard layout and mouse.
import { spawnSync } from 'node:child_process';
import test from 'ava';
import { parseKeymap } from '../../src/base/keys.ts';
import { withoutClashes } from '../../tui/actions/rebind.ts';
import { ACTION_TABLE } from '../../tui/actions/table.ts';
import { lead, withRoom } from '../support/in-process.ts';
import { KEYS } from '../support/terminal.ts';
import { type DashboardTerminal, openDashboard } from '../support/terminal-dashboard.ts';

const F2 = '\x1bOQ';

function clickOn(screen: DashboardTerminal, text: string): string {
  const y = screen.rows.findIndex((row) => row.includes(text));
  const at = `${(screen.rows[y]?.indexOf(text) ?? 0) + 1};${y + 1}`;
  return `\x1b[<0;${at}M\x1b[<0;${at}m`;
}

test('keys are read in any case, and one that cannot work is named', (t) => {
  t.deepEqual(parseKeymap({ 'ctrl-q': 'ctrl+]', j: ['j', 'space'], Down: 'f2' }), {
    keymap: { 'Ctrl+Q': ['Ctrl+]'], j: ['j', ' '], '↓': ['F2'] },
    faults: [],
  });
  for (const [name, key] of [
    ['v', 'Ctrl+M'],
    ['v', '\x1b[2J'],
    ['Hyper', 'v'],
    ['v', ':sync'],
    ['Ctrl+Q', 'q'],
    ['Ctrl+Q', 'Esc'],
    ['Ctrl+Q', 'Ctrl+C'],
  ] as const) {
    const { keymap, faults } = parseKeymap({ [name]: key });
    t.deepEqual(keymap, {});
    t.true(faults[0]?.startsWith(`keys.${name} is ignored: `));
  }
});

test('every key can be rebound; a swap is fine, and a clash names both sides', (t) => {
  const defaults = ACTION_TABLE.flatMap(({ bindings }) => bindings).flatMap(({ keys }) => keys);
  for (const key of new Set(defaults)) {
    const { keymap, faults } = parseKeymap({ [key]: 'F11' });
    t.deepEqual([...faults, ...withoutClashes(keymap, ACTION_TABLE).faults], [], key);
  }
  t.deepEqual(withoutClashes({ p: ['w'], w: ['p'] }, ACTION_TABLE).faults, []);
  const { keymap, faults } = withoutClashes({ p: ['w'], w: ['N'], F9: ['F8'] }, ACTION_TABLE);
  t.deepEqual(keymap, {});
  t.regex(faults[0] ?? '', /^keys\.w is ignored: N would be both "Wake the lead" and "New room"/);
  t.regex(faults[1] ?? '', /^keys\.p is ignored: w would be both/);
  t.is(faults[2], 'keys.F9 is ignored: F9 does nothing by default.');
});

test('doctor names clashes, and help names the key that comes back', async (t) => {
  const { box } = await withRoom(t);
  const keys = { 'Ctrl+Q': 'F12', w: 'N', ':sync': 'J', ':prnue': 'F5', ':drop': 'F6' };
  box.configure({ keys, commands: { Lint: { key: 'F6', run: 'true' } } });
  const { stdout } = await box.run(['doctor']);
  t.regex(stdout, /✗ keys +keys\.w is ignored: N would be both "Wake the lead" and "New room"/);
  t.regex(stdout, /keys\.:sync is ignored: J would be both "Sync: .*" and "New job/);
  t.regex(stdout, /keys\.:prnue is ignored: .* Did you mean ":prune"\?/);
  t.regex(stdout, /commands\.Lint\.key is ignored: F6 would be both "Lint" and "Drop the item"/);
  t.regex((await box.run(['help', 'chat'])).stdout, /F12\s+comes\s+back/);
  t.regex((await box.run(['attach', '--help'])).stdout, /F12\s+comes\s+back/);
});

test.serial('rebound keys act, and every hint follows, in tmux too', async (t) => {
  const { box, as, read } = await withRoom(t);
  const tmux = (...args: string[]) =>
    spawnSync('tmux', ['-L', 'test', ...args], { env: box.env, encoding: 'utf8' }).stdout;
  const command = ['sh', '-c', 'echo "in $TERM_PROGRAM"; exec cat'];
  tmux('new-session', '-d', '-s', 'mine', 'sleep 600');
  box.configure({ backends: { cat: { command } } });
  await box.run(['open', 'shop', 'scout', '--backend', 'cat'], { env: { TERM_PROGRAM: 'vscode' } });
  await as(lead('shop'))("ask shop 'Ship it?' -o Yes -o No --door one");
  const keys = {
    'Ctrl+Q': 'Ctrl+G',
    a: '7',
    u: 'F2',
    p: 'Ω',
    Esc: '`',
    3: '8',
    w: 'N',
    space: 'F3',
    ':digest': 'Y',
  };
  box.configure({ backends: { cat: { command } }, keys });
  const screen = await openDashboard(t, box, { columns: 200, rows: 80 });
  await screen.shows('keys.w is ignored: N would be both "Wake the lead" and "New room"');
  t.regex(screen.screen, /8 Agents.*7 {2}Yes/s);

  await screen.press('?', /keys\.w is ignored.*7 b c d e +Answer/s);
  t.regex(screen.screen, /Ctrl\+G +Come back/);
  t.regex(screen.screen, /F3 +Mark the file as viewed/);
  t.regex(screen.screen, /Y +Digest of the last day/);
  t.notRegex(screen.screen, /Sync: bring/);
  await screen.press('`', '7 b answer');
  await screen.press('Y', '` close');
  await screen.press('`', '7 b answer');
  await screen.answer('7', 'D01 answered a · F2 undo');
  await screen.press(F2, 'Undone');
  await screen.command('pause or', 'Press Ω to resume it');
  await screen.press('Ω', 'shop is resumed');
  await screen.press('n', 'Esc cancel');
  await screen.press('`7', '`7');
  await screen.press(KEYS.esc, '? help');

  await screen.press('8', 'in tmux');
  await screen.press(KEYS.enter, 'Turn it on');
  t.is(tmux('show-options', '-sv', 'extended-keys'), 'off\n');
  await screen.press('y', 'Ctrl+G goes back');
  t.is(tmux('show-options', '-sv', 'extended-keys'), 'on\n');
  await screen.press(`${KEYS.ctrl('Q')}still here`, 'still here');
  await screen.press(KEYS.ctrl('G'), '╭ Agents');
  await screen.quit();
  t.regex(read('shop', 'D01'), /status: open/);
});

test.serial('a click answers under the guard, and a Cyrillic letter never does', async (t) => {
  const { box, as, json, read } = await withRoom(t);
  for (const title of ['First?', 'Second?']) {
    await as(lead('shop'))(`ask shop '${title}' -o Yes -o No -o Later --door one`);
  }
  const screen = await openDashboard(t, box);
  await screen.press('Т', 'New room');
  await screen.press('привет', 'привет');
  await screen.press(KEYS.esc, '? help');
  await screen.press('с', 'Not answered: that key typed с. Switch to a Latin layout');
  await screen.press('а', 'Nothing done: that key typed а.');
  await screen.press('α', 'Nothing done: that key typed α.');

  await screen.armed();
  await screen.press(clickOn(screen, 'b  No').repeat(2), /too soon.*u undo/);
  await screen.selects(/D02/);
  await screen.answer(clickOn(screen, 'Later'), 'D02 answered c');
  await screen.press('г', 'Undone');
  await screen.quit();
  t.regex(read('shop', 'D01'), /## Answer\nb · /);
  t.like(await json('inbox'), [{ id: 'D02' }]);
});
