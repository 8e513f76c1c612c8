// The dashboard on a real pty, used through its keys and its screen alone.
import { setTimeout as sleep } from 'node:timers/promises';
import { launcherPath } from '../../../src/base/install.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import { KEYS, Terminal } from '../../support/terminal.ts';
import { until } from '../../support/until.ts';

/** The dashboard takes no answer from a key that follows too closely on another. */
const READING_MS = 1100;
const PATIENCE_MS = 20_000;

export class Dashboard {
  readonly #box: Sandbox;
  #terminal: Terminal | undefined;
  #isInUse = false;

  constructor(box: Sandbox) {
    this.#box = box;
  }

  /** Undefined while it is not running. */
  get pid(): number | undefined {
    return this.#terminal?.pty.pid;
  }

  get screen(): string {
    return this.#terminal?.screen ?? '';
  }

  open(onCrash: (words: string) => void): void {
    const { node, env, user } = this.#box;
    const terminal = new Terminal([node, launcherPath], { env, cwd: user });
    this.#terminal = terminal;
    void terminal.exited.then(({ signal }) => {
      this.#terminal = undefined;
      if (!signal) onCrash(terminal.screen);
    });
  }

  /** A receipt that is left on the screen from another room could pass for this card's. */
  canAnswer({ id, kind }: InboxCard): boolean {
    const isFree = !this.#isInUse && this.screen.includes('Inbox');
    return isFree && kind === 'decision' && !this.screen.includes(`${id} answered`);
  }

  /** Resolves once the screen says that the answer is saved. Rejects otherwise. */
  async answer({ id, why = '' }: InboxCard, choice: string): Promise<void> {
    const terminal = this.#terminal as Terminal;
    const sees = (wanted: RegExp | string) =>
      until(
        () => `${wanted} on this screen:\n${terminal.screen}`,
        () => {
          if (terminal.hasExited) throw new Error('The dashboard has gone.');
          return terminal.has(wanted);
        },
        PATIENCE_MS,
      );
    // No other card gives this reason, and only the selected card shows its own.
    const [reason = ''] = why.split('\n');
    this.#isInUse = true;
    try {
      terminal.send('/');
      await sees('Search');
      terminal.paste(reason);
      await sees(new RegExp(`${id} .*${reason}`));
      terminal.send(KEYS.enter);
      await sleep(READING_MS);
      await sees(reason);
      terminal.send(choice);
      await sees(new RegExp(`${id} answered ${choice}(.*✓ saved|: saved)`));
    } catch (error) {
      terminal.send(KEYS.esc);
      throw error;
    } finally {
      this.#isInUse = false;
    }
  }
}
