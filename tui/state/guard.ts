// Keeps a key from answering a card that the owner has not seen.

import type { Entry } from '../entries/entry.ts';
import { switchLayout } from '../terminal/layouts.ts';
import { Store } from './store.ts';

/** Longer than the usual wait before a held key repeats, which is up to 660 ms. */
const QUIET_MS = 700;
const AFTER_CHANGE_MS = 1000;

export class AnswerGuard {
  /** What just happened to the selected card. The answer keys are off while this is set. */
  readonly change: Store<string | undefined> = new Store<string | undefined>(undefined);
  /** False on a screen so small that it shows the list alone. */
  readonly isCardVisible: Store<boolean> = new Store(false);
  /** False from an answer, a form or an attach until the keyboard has been left alone. */
  readonly isQuiet: Store<boolean> = new Store(true);

  readonly #now: () => number;
  #shown: Entry | undefined;
  #changeTimer: NodeJS.Timeout | undefined;
  #quietTimer: NodeJS.Timeout | undefined;
  #lastKey = { key: '', at: Number.NEGATIVE_INFINITY };
  #isRepeat = false;
  #isForeign = false;

  constructor(now: () => number = () => performance.now()) {
    this.#now = now;
  }

  /** The detail pane reports what it has painted. */
  show(entry: Entry | undefined): void {
    this.#shown = entry;
    this.isCardVisible.set(entry !== undefined);
  }

  isShown(entry: Entry): boolean {
    return this.#shown !== undefined && isSame(this.#shown, entry);
  }

  /**
   * Call before acting on any key or click.
   * @param isForeign It is a letter of another layout, so which key was meant is a guess.
   */
  noteKey(key: string, isForeign = false): void {
    const at = this.#now();
    const wasQuiet = at - this.#lastKey.at >= QUIET_MS;
    this.#isRepeat = !wasQuiet && key === this.#lastKey.key;
    this.#isForeign = isForeign;
    this.#lastKey = { key, at };
    if (wasQuiet) this.isQuiet.set(true);
    else if (!this.isQuiet.get()) this.awaitQuiet();
  }

  /** Turns the answer keys off until the keyboard has been left alone for a moment. */
  awaitQuiet(): void {
    this.turnOff();
    this.#lastKey.at = this.#now();
    this.#quietTimer = setTimeout(() => {
      this.#lastKey.at = Number.NEGATIVE_INFINITY;
      this.isQuiet.set(true);
    }, QUIET_MS).unref();
  }

  /** For while another program has the keyboard. Call `awaitQuiet` once it is back. */
  turnOff(): void {
    clearTimeout(this.#quietTimer);
    this.isQuiet.set(false);
  }

  /** Lets the next key answer at once. An undo calls this, since it cannot come from a paste. */
  forgetKeys(): void {
    clearTimeout(this.#quietTimer);
    this.isQuiet.set(true);
  }

  /** Call with the selection before and after a change that the owner did not make. True if it differs. */
  noteSelection(before: Entry | undefined, after: Entry | undefined): boolean {
    if (before && after && isSame(before, after)) return false;
    if (after?.kind !== 'card') return true;
    this.change.set(whatHappened(before, after));
    clearTimeout(this.#changeTimer);
    this.#changeTimer = setTimeout(() => this.change.set(undefined), AFTER_CHANGE_MS).unref();
    return true;
  }

  /** Why the key just pressed may not answer, if it may not. */
  refusal(): string | undefined {
    if (this.#isForeign) return `Not answered: ${switchLayout(this.#lastKey.key)}`;
    const change = this.change.get();
    if (change) return `Not answered: ${change}. Read it, then press again.`;
    if (this.isQuiet.get() && !this.#isRepeat) return undefined;
    return 'Not answered: too soon after the last key. Pause, then press again.';
  }
}

function isSame(a: Entry, b: Entry): boolean {
  const versionOf = (entry: Entry) => (entry.kind === 'card' ? entry.card.version : '');
  return a.key === b.key && versionOf(a) === versionOf(b);
}

function whatHappened(before: Entry | undefined, { key, card }: Entry<'card'>): string {
  if (before?.key === key) return `${card.id} just changed`;
  if (before?.kind === 'card') return `${before.card.id} has gone, and this is ${card.id}`;
  return before ? `the selection moved to ${card.id}` : `${card.id} just arrived`;
}
