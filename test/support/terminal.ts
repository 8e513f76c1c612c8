// A real program on a real pty, with a terminal emulator at the other end.
import { closeSync, constants, openSync } from 'node:fs';
import xterm from '@xterm/headless';
import { type IPty, spawn } from 'node-pty';
import { until } from './until.ts';

export type TerminalOptions = {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  columns?: number;
  rows?: number;
  /** The reply to a program that asks for the background colour, as `rrrr/gggg/bbbb`. */
  background?: string;
};

export const KEYS = {
  enter: '\r',
  esc: '\x1b',
  tab: '\t',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  ctrl: (letter: string) => String.fromCharCode(letter.toUpperCase().charCodeAt(0) - 64),
};

const BEGIN_FRAME = '\x1b[?2026h';
const END_FRAME = '\x1b[?2026l';

export class Terminal {
  readonly emulator: xterm.Terminal;
  readonly pty: IPty;
  readonly exited: Promise<{ exitCode: number; signal?: number }>;
  /** Every byte that the program has written. A test may empty it. */
  output = '';
  title = '';
  hasExited = false;
  #unpainted = '';
  #farEnd: number | undefined;

  constructor(argv: string[], { env, cwd, columns = 120, rows = 40, background }: TerminalOptions) {
    const [file = '', ...args] = argv;
    this.emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.pty = spawn(file, args, { env, cwd, cols: columns, rows, name: 'xterm-256color' });
    // Once nobody has the far end open, Node may drop what an ending program wrote last.
    const { ptsName } = this.pty as IPty & { ptsName: string };
    this.#farEnd = openSync(ptsName, constants.O_RDONLY | constants.O_NOCTTY);
    this.pty.onData((data) => {
      this.output += data;
      this.#paint(data);
    });
    this.emulator.onData((reply) => this.send(reply));
    this.emulator.onTitleChange((title) => {
      this.title = title;
    });
    this.emulator.parser.registerOscHandler(11, () => {
      if (background) this.send(`\x1b]11;rgb:${background}\x07`);
      return true;
    });
    this.exited = new Promise((resolve) => {
      this.pty.onExit((exit) => {
        this.hasExited = true;
        this.#letGo();
        this.emulator.write(this.#unpainted, () => resolve(exit));
      });
    });
  }

  /** Holds a frame back until all of it has come, as terminals with synchronized output do. */
  #paint(data: string): void {
    const all = this.#unpainted + data;
    const begun = all.lastIndexOf(BEGIN_FRAME);
    const whole = begun > all.lastIndexOf(END_FRAME) ? begun : all.length;
    this.emulator.write(all.slice(0, whole));
    this.#unpainted = all.slice(whole);
  }

  #letGo(): void {
    if (this.#farEnd !== undefined) closeSync(this.#farEnd);
    this.#farEnd = undefined;
  }

  get rows(): string[] {
    const { active } = this.emulator.buffer;
    return Array.from(
      { length: this.emulator.rows },
      (_, row) => active.getLine(active.baseY + row)?.translateToString(true) ?? '',
    );
  }

  get screen(): string {
    return this.rows.join('\n');
  }

  send(text: string): void {
    if (!this.hasExited) this.pty.write(text);
  }

  paste(text: string): void {
    this.send(`\x1b[200~${text}\x1b[201~`);
  }

  /** Sends keys, and waits for what they should bring about. */
  async press(keys: string, result: RegExp | string): Promise<void> {
    this.send(keys);
    await this.shows(result);
  }

  async shows(wanted: RegExp | string): Promise<void> {
    await until(
      () => `${wanted} on this screen:\n${this.screen}`,
      () => this.has(wanted),
    );
  }

  async loses(unwanted: RegExp | string): Promise<void> {
    await until(
      () => `${unwanted} to leave this screen:\n${this.screen}`,
      () => !this.has(unwanted),
    );
  }

  has(wanted: RegExp | string): boolean {
    return typeof wanted === 'string' ? this.screen.includes(wanted) : wanted.test(this.screen);
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows);
    this.pty.resize(columns, rows);
  }

  async close(): Promise<void> {
    if (this.hasExited) return;
    this.#letGo();
    this.pty.kill('SIGHUP');
    const force = setTimeout(() => this.pty.kill('SIGKILL'), 5000);
    await this.exited;
    clearTimeout(force);
  }
}
