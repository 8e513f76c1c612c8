// Takes over the terminal, paints frames on it, and gives it back as it was found.
import { writeSync } from 'node:fs';
import { stdin, stdout } from 'node:process';
import { StringDecoder } from 'node:string_decoder';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ansiWidth } from '../text/ansi.ts';
import { type Input, parseInput, splitUnfinished } from './input.ts';
import { type Program, type ProgramExit, runOnTerminal } from './relay.ts';

export type Size = { columns: number; rows: number };

/** The alternate screen, bracketed paste and the mouse; no cursor and no wrapping at the edge. */
const TAKE_OVER = '\x1b[22;0t\x1b[?1049h\x1b[?2004h\x1b[?1000h\x1b[?1006h\x1b[?25l\x1b[?7l';
const RESET = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?1049l';
const GIVE_BACK = `${RESET}\x1b[23;0t`;
const ASK_BACKGROUND = '\x1b]11;?\x07';
const BEGIN_FRAME = '\x1b[?2026h';
const END_FRAME = '\x1b[?2026l';

/** How long a lone Esc waits for the rest of a sequence, and a paste for its end. */
const ESCAPE_WAIT_MS = 25;
const PASTE_WAIT_MS = 2000;

const EMOJI = /\p{RI}{2}|\p{Emoji_Presentation}(?:\u200d\p{Extended_Pictographic})*/gu;

/** Terminals disagree on an emoji's width, so the cursor is put where the next cell belongs. */
function anchored(row: string): string {
  return row.replace(
    EMOJI,
    (emoji, at: number) => `${emoji}\x1b[${ansiWidth(row.slice(0, at) + emoji) + 1}G`,
  );
}

export class Terminal {
  /** Gets the inputs that arrived together. */
  onInput: (inputs: Input[]) => void = () => {};

  readonly #decoder = new StringDecoder('utf8');
  readonly #closing = new AbortController();
  #isOurs = false;
  #isHeld = false;
  #frame: string[] = [];
  #painted: string[] = [];
  #title = '';
  #unfinished = '';
  #unfinishedTimer: NodeJS.Timeout | undefined;

  get size(): Size {
    return { columns: stdout.columns || 80, rows: stdout.rows || 24 };
  }

  open(): void {
    process.on('exit', this.giveBack);
    this.takeOver();
    this.send(ASK_BACKGROUND);
  }

  close(): void {
    this.#closing.abort();
    this.giveBack();
    process.off('exit', this.giveBack);
  }

  takeOver(): void {
    if (this.#isOurs || this.#closing.signal.aborted) return;
    this.#isOurs = true;
    stdin.setRawMode(true);
    stdin.on('data', this.#read).resume();
    this.send(TAKE_OVER);
    if (this.#title) this.#sendTitle();
    this.repaint();
  }

  readonly giveBack = (): void => {
    if (!this.#isOurs) return;
    this.#isOurs = false;
    clearTimeout(this.#unfinishedTimer);
    this.#unfinished = '';
    stdin.off('data', this.#read).pause();
    try {
      writeSync(stdout.fd, GIVE_BACK);
      stdin.setRawMode(false);
    } catch {
      // After a hang-up there is no terminal left to restore.
    }
  };

  /**
   * Holds back what `draw` paints until the keys already typed have been read. So a key that is
   * read after this resolves was pressed with the frame in sight.
   */
  async afterTypeAhead<Result>(draw: () => Result): Promise<Result> {
    this.#isHeld = true;
    const result = draw();
    // Input is read between one turn of the event loop and the next.
    await nextTurn();
    await nextTurn();
    this.#isHeld = false;
    this.repaint();
    return result;
  }

  /** Lets another program have the terminal until it ends. */
  async lend(program: Program): Promise<ProgramExit> {
    if (!this.#isOurs) return { code: 0, lastOutput: '' };
    this.giveBack();
    try {
      return await runOnTerminal(program, this.#closing.signal);
    } finally {
      // A killed program may not have restored the screen, or its last output may be lost.
      if (this.#closing.signal.aborted) stdout.write(RESET);
      this.takeOver();
    }
  }

  /** Stops the whole job, as Ctrl+Z would outside raw mode, and carries on after `fg`. */
  suspend(): void {
    const listeners = process.listeners('SIGTSTP');
    this.giveBack();
    process.removeAllListeners('SIGTSTP');
    process.kill(0, 'SIGTSTP');
    for (const listener of listeners) process.on('SIGTSTP', listener);
    this.takeOver();
    // No resize is reported while the job is stopped.
    process.kill(process.pid, 'SIGWINCH');
  }

  /** Writes only the rows that differ from the last frame, and never clears the screen. */
  paint(frame: string): void {
    this.#frame = frame.split('\n');
    if (!this.#isOurs || this.#isHeld) return;
    let changes = '';
    for (let row = 0; row < this.size.rows; row++) {
      const text = this.#frame[row] ?? '';
      if (text !== this.#painted[row]) changes += `\x1b[${row + 1}H\x1b[K${anchored(text)}`;
      this.#painted[row] = text;
    }
    if (changes) this.send(BEGIN_FRAME + changes + END_FRAME);
  }

  /** Makes the next frame a whole one, for when something else has changed the screen. */
  forgetPainted(): void {
    this.#painted = [];
  }

  repaint(): void {
    this.forgetPainted();
    if (this.#frame.length > 0) this.paint(this.#frame.join('\n'));
  }

  setTitle(title: string): void {
    if (title === this.#title) return;
    this.#title = title;
    this.#sendTitle();
  }

  /** Dropped while another program has the terminal, so as not to land inside its output. */
  send(sequence: string): void {
    if (this.#isOurs) stdout.write(sequence);
  }

  #sendTitle(): void {
    this.send(`\x1b]2;${this.#title}\x07`);
  }

  readonly #read = (chunk: Buffer | string): void => {
    clearTimeout(this.#unfinishedTimer);
    const { whole, rest, isPaste } = splitUnfinished(this.#unfinished + this.#decoder.write(chunk));
    this.#unfinished = rest;
    if (rest) {
      const flush = () => {
        this.#unfinished = '';
        this.onInput(parseInput(rest));
      };
      this.#unfinishedTimer = setTimeout(flush, isPaste ? PASTE_WAIT_MS : ESCAPE_WAIT_MS);
    }
    if (whole) this.onInput(parseInput(whole));
  };
}
