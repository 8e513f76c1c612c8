// The terminal is given back as it was, however the dashboard ends.
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { roomsCommand } from '../../src/base/install.ts';
import { quote } from '../../tmux/script.ts';
import { withSamples } from '../support/in-process.ts';
import { KEYS, type Terminal } from '../support/terminal.ts';
import { DashboardTerminal, openDashboard } from '../support/terminal-dashboard.ts';
import { until } from '../support/until.ts';

function assertRestored(t: ExecutionContext, { emulator, output }: Terminal) {
  t.is(emulator.buffer.active.type, 'normal');
  t.like(emulator.modes, {
    bracketedPasteMode: false,
    mouseTrackingMode: 'none',
    wraparoundMode: true,
  });
  t.true(output.lastIndexOf('\x1b[?25h') > output.lastIndexOf('\x1b[?25l'), 'the cursor shows');
}

for (const ending of ['Ctrl+C', 'SIGTERM']) {
  test.serial(`the terminal is restored after ${ending}`, async (t) => {
    const { box } = await withSamples(t);
    const screen = await openDashboard(t, box);
    t.is(screen.emulator.buffer.active.type, 'alternate');
    if (ending === 'Ctrl+C') screen.send(KEYS.ctrl('C'));
    else screen.pty.kill(ending);
    await screen.exited;
    assertRestored(t, screen);
    t.is(screen.screen.trim(), '');
  });
}

test.serial(
  'a crash restores the terminal, sends the held answer and leaves one line',
  async (t) => {
    const { box, read } = await withSamples(t);
    const fault = box.write(
      join(box.root, 'fault.cjs'),
      "process.on('SIGUSR2', () => { throw new Error('a planted fault'); });",
    );
    const screen = await openDashboard(t, box, { env: { NODE_OPTIONS: `--require ${fault}` } });
    await screen.answer('a', 'u undo');
    screen.pty.kill('SIGUSR2');
    t.like(await screen.exited, { exitCode: 1 });
    assertRestored(t, screen);
    t.is(screen.screen.trim(), 'rooms: a planted fault');
    t.regex(read('export', 'D02'), /status: final/);
  },
);

test.serial('Ctrl+Z sends the held answer and stops; fg comes back', async (t) => {
  const { box, read } = await withSamples(t);
  const screen = new DashboardTerminal(['sh', '-i'], { env: { ...box.env, PS1: 'shell> ' } });
  t.teardown(() => screen.close());
  await screen.shows('shell>');
  await screen.press(`${roomsCommand().map(quote).join(' ')}\r`, '? help');
  await screen.answer('a', 'u undo');
  await screen.press(KEYS.ctrl('Z'), /Stopped/);
  assertRestored(t, screen);
  t.regex(read('export', 'D02'), /status: final/);

  await screen.press('fg\r', 'Needs you');
  await screen.press('2', '╭ Board');
  screen.send('q');
  await until('the shell', () => screen.emulator.buffer.active.type === 'normal');
});

test.serial('closing the terminal inside the undo window sends the answer', async (t) => {
  const { box, read } = await withSamples(t);
  const screen = await openDashboard(t, box);
  await screen.answer('b', 'u undo');
  (screen.pty as unknown as { destroy(): void }).destroy();
  await screen.exited;
  t.regex(read('export', 'D02'), /## Answer\nb · /);
});

test.serial('with no terminal it names the commands to use instead', async (t) => {
  const { box } = await withSamples(t);
  const { code, stderr } = await box.run(['dashboard']);
  t.is(code, 1);
  t.regex(stderr, /^rooms: The dashboard needs a terminal\. Use `rooms status`.*\n$/);
});
