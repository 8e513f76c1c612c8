// What the owner sees and types while attached to the real Claude Code from the dashboard.
import { join } from 'node:path';
import xterm from '@xterm/headless';
import test from 'ava';
import { LEAD, withRoom } from '../support/claude-room.ts';
import { say } from '../support/model.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { until } from '../support/until.ts';

const SHIFT_ENTER = '\x1b[27;2;13~';
const [PAGE_UP, PAGE_DOWN, WHEEL_UP] = ['\x1b[5~', '\x1b[6~', '\x1b[<64;20;10M'] as const;

/** Where a line starts in the column at which the last one ended, tmux sends a bare line feed. */
function longReply(name: string): string {
  const lines = Array.from({ length: 70 }, (_, n) =>
    n % 10 === 0 ? `${name}(${n}, "界x界");` : `${'  '.repeat(n % 10)}${n + 10}`,
  );
  return ['```js', ...lines, '```', `End of ${name}.`].join('\n');
}

/** Each cell's character, and the colours of those that are not blank. */
function cellsOf({ buffer: { active }, cols }: xterm.Terminal, rows: number): string[] {
  return Array.from({ length: rows }, (_, y) =>
    Array.from({ length: cols }, (_, x) => {
      const cell = active.getLine(active.baseY + y)?.getCell(x);
      const text = cell?.getChars().trim();
      return text ? `${text}${cell?.getFgColor()}/${cell?.getBgColor()}` : '';
    }).join('|'),
  );
}

test.serial('the attached screen equals the pane, and Shift+Enter is a new line', async (t) => {
  const { box, claude, lead, startIdleLead } = await withRoom(t, []);
  lead.when(/one\ntwo/, say(longReply('first')));
  lead.when(/again/, say(longReply('second')));
  await startIdleLead();
  const screen = await openDashboard(t, box, { columns: 100, rows: 30 });
  const pane = () => claude.tmux('capture-pane', '-p', '-e', '-t', `=${LEAD}:`);

  async function equalsPane() {
    const { cols, rows } = screen.emulator;
    await until(
      () => `this screen:\n${screen.screen}\nto equal its pane:\n${claude.screen(LEAD)}`,
      async () => {
        const expected = new xterm.Terminal({ cols, rows, allowProposedApi: true });
        await new Promise<void>((done) => expected.write(pane().replaceAll('\n', '\r\n'), done));
        // The last row is tmux's status bar.
        return `${cellsOf(expected, rows - 1)}` === `${cellsOf(screen.emulator, rows - 1)}`;
      },
    );
  }

  await screen.press('L', 'Ctrl+Q goes back');
  await until('tmux to ask for extended keys', () => screen.output.includes('\x1b[>4;'));
  await screen.press('one', /❯.one/);
  screen.send(SHIFT_ENTER);
  await screen.press('two', /❯.one *\n +two/);
  await screen.press(KEYS.enter, 'End of first.');
  await equalsPane();
  await screen.submit('again', 'End of second.');
  await equalsPane();

  for (const key of [PAGE_UP, WHEEL_UP, PAGE_UP, PAGE_DOWN]) {
    const before = pane();
    screen.send(key);
    await until('Claude Code to scroll', () => pane() !== before);
    await equalsPane();
  }
  screen.send(KEYS.ctrl('O'));
  await screen.shows(/transcript/i);
  await equalsPane();
  screen.resize(84, 26);
  await until('the pane to shrink', () => pane().split('\n').length === 26);
  await equalsPane();

  await screen.press(KEYS.ctrl('Q'), '? help');

  // A conversation outside any room is listed for as long as it runs, and no key reaches it.
  box.write(join(claude.configFolder, 'sessions/1.json'), '{"pid":');
  await claude.startOutside('my-own');
  await screen.press('3', /Also on this machine.*\n.*my-own +idle/);
  t.is(screen.screen.match(/ (idle|busy) .*\/shop/g)?.length, 1);
  await screen.press('G', 'It belongs to no room');
  await screen.press('K', 'K works on an agent');
  await screen.press('t', 't works on an agent');
  claude.tmux('kill-session', '-t', '=my-own');
  await screen.loses('Also on this machine');
  await screen.quit();
  t.is(claude.tmux('show-options', '-pv', '-t', `=${LEAD}:`, 'allow-passthrough'), 'on\n');
});
