// The real dashboard on a pty, with what its tests keep doing to it.
import type { ExecutionContext } from 'ava';
import { roomsCommand } from '../../src/base/install.ts';
import type { Sandbox } from './sandbox.ts';
import { KEYS, Terminal, type TerminalOptions } from './terminal.ts';
import { until } from './until.ts';

const OPTION_LETTER = /(?<=│[ ▌])[a-ery\d] {2}\S/;
const VERDICT_HINT = /a (?:accept|land|pull request) {2}/;

export class DashboardTerminal extends Terminal {
  /** The rows that carry the selection's mark, without the rooms' pane. */
  get selection(): string {
    return this.rows.map((row) => /▌(?!All rooms)[^▌]*$/.exec(row)?.[0] ?? '').join('');
  }

  async selects(wanted: RegExp): Promise<void> {
    await until(
      () => `${wanted} to be selected:\n${this.screen}`,
      () => wanted.test(this.selection),
    );
  }

  /** Waits until the card's option letters, or a review's verdict key, are lit, which they are while a key would answer. */
  async armed(): Promise<void> {
    const { active } = this.emulator.buffer;
    const isLit = (row: string, y: number) => {
      const x = (OPTION_LETTER.exec(row) ?? VERDICT_HINT.exec(row))?.index;
      return (
        x !== undefined &&
        active
          .getLine(active.baseY + y)
          ?.getCell(x)
          ?.isBold()
      );
    };
    await until(
      () => `the options to be lit:\n${this.screen}`,
      () => this.rows.some(isLit),
    );
  }

  /** Presses an answer key once, as soon as it may answer. */
  async answer(key: string, result: RegExp | string): Promise<void> {
    await this.armed();
    await this.press(key, result);
  }

  /** Types into the open field, and sends it. */
  async submit(text: string, result: RegExp | string): Promise<void> {
    await this.press(text, text.slice(0, 30));
    await this.press(KEYS.enter, result);
  }

  /** Goes to a record by searching for it. */
  async find(words: string, selected: RegExp): Promise<void> {
    await this.press('/', 'Words in any');
    await this.press(words, `› ${words}`);
    this.send(KEYS.enter);
    await this.loses('Search');
    await this.selects(selected);
  }

  async command(words: string, result: RegExp | string): Promise<void> {
    await this.press(':', 'Type a few letters');
    await this.submit(words, result);
  }

  /** Quits, which sends any answer that could still be undone. */
  async quit(): Promise<void> {
    this.send('q');
    await this.exited;
  }
}

export async function openDashboard(
  t: ExecutionContext,
  box: Sandbox,
  { argv = roomsCommand(), env, ...options }: Partial<TerminalOptions> & { argv?: string[] } = {},
): Promise<DashboardTerminal> {
  const terminal = new DashboardTerminal(argv, {
    cwd: box.cwd,
    ...options,
    env: { ...box.env, ...env },
  });
  t.teardown(() => terminal.close());
  await terminal.shows('? help');
  return terminal;
}
