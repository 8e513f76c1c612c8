// Ink gets streams of ours in place of the terminal's. Its frames go to the painter, which writes
// only what changed, and Ink gets only the keys that the action table passes on to a select list.
import { PassThrough, Writable } from 'node:stream';
import type { Terminal } from './terminal.ts';

const SELECT_KEYS = { up: '\x1b[A', down: '\x1b[B', choose: '\r' };

export class SelectKeys extends PassThrough {
  readonly isTTY = true;

  press(key: keyof typeof SELECT_KEYS): void {
    this.write(SELECT_KEYS[key]);
  }

  setRawMode(): void {}
  ref(): void {}
  unref(): void {}
}

export class FrameSink extends Writable {
  readonly #terminal: Terminal;

  constructor(terminal: Terminal) {
    super({ decodeStrings: false });
    this.#terminal = terminal;
  }

  get columns(): number {
    return this.#terminal.size.columns;
  }

  get rows(): number {
    return this.#terminal.size.rows;
  }

  override _write(frame: string, _encoding: string, done: () => void): void {
    if (frame !== '') this.#terminal.paint(frame);
    done();
  }
}
