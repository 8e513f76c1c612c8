// What rooms has acknowledged to each actor, and what was done to it. Every process appends here.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export type Fact =
  | { is: 'write'; room: string; id: string; text: string }
  | { is: 'message'; room: string; text: string }
  | { is: 'answer'; room: string; id: string; choice: string; via: string }
  | { is: 'commit'; room: string; commit: string }
  | { is: 'start'; room: string; member: string; pid: number }
  /** Started while another process was that same member. */
  | { is: 'twin'; room: string; member: string; pid: number }
  /** About to run a command, which makes it a good moment for a kill. */
  | { is: 'try'; pid: number; command: string }
  /** Waiting for a member when the state folder was deleted. */
  | { is: 'unread'; room: string; member: string; ids: number[] }
  /** An open card's file was damaged while it held these items. */
  | { is: 'hold'; room: string; id: string; items: string[] }
  | { is: 'refusal'; command: string; text: string }
  | { is: 'fault'; kind: string; text: string }
  | { is: 'remedy'; room: string; kind: string; text: string };

export type Entry<Kind = Fact['is']> = Extract<Fact, { is: Kind }> & { at: string; by: string };

export class Journal {
  readonly path: string;
  readonly #author: string;

  constructor(folder: string, author: string) {
    this.path = join(folder, 'journal.jsonl');
    this.#author = author;
  }

  /** One append of one line, so that neither a kill nor another writer can tear it. */
  add(fact: Fact): void {
    const entry = { at: new Date().toISOString(), by: this.#author, ...fact };
    appendFileSync(this.path, `${JSON.stringify(entry)}\n`);
  }

  read<Kind extends Fact['is']>(...kinds: Kind[]): Entry<Kind>[] {
    const lines = existsSync(this.path) ? readFileSync(this.path, 'utf8').split('\n') : [];
    return lines
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter(({ is }) => kinds.includes(is));
  }
}

let count = 0;

/** Text that nobody else writes, and that is no part of any other such text. */
export function uniqueText(kind: string): string {
  return `${kind}-${process.pid}-${Date.now() % 1e6}-${count++}-end`;
}
