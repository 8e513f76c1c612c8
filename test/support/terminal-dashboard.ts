// The real dashboard on a pty, with what its tests keep doing to it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecutionContext } from 'ava';
import { roomsCommand } from '../../src/base/install.ts';
import type { Sandbox } from './sandbox.ts';
import { KEYS, Terminal, type TerminalOptions } from './terminal.ts';
import { until } from './until.ts';

/** Longer than any time for which the answer keys are off. */
const GUARD_MS = 1100;
const REFUSAL = /Not answered|first, then press again/;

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

  /** Presses an answer key. If the dashboard says that it was too soon, pauses and presses again. */
  async answer(key: string, result: RegExp | string): Promise<void> {
    for (let tries = 0; tries < 5; tries++) {
      if (this.has(REFUSAL)) {
        this.send(KEYS.ctrl('L'));
        await this.loses(REFUSAL);
        await sleep(GUARD_MS);
      }
      this.send(key);
      await until(
        () => `${result} on this screen:\n${this.screen}`,
        () => this.has(result) || this.has(REFUSAL),
      );
      if (!this.has(REFUSAL)) return;
    }
    throw new Error(`The key was never taken:\n${this.screen}`);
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
