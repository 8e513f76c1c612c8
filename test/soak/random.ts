import { createHash } from 'node:crypto';

/** One named stream of choices. Streams are apart, so timing in one does not shift another. */
export class Random {
  readonly #stream: string;
  #drawn = 0;

  constructor(seed: number, name: string) {
    this.#stream = `${seed} ${name}`;
  }

  /** A whole number from 0 up to, and not including, `limit`. */
  below(limit: number): number {
    const hash = createHash('sha256')
      .update(`${this.#stream} ${this.#drawn++}`)
      .digest();
    return Math.floor((hash.readUInt32BE() / 2 ** 32) * limit);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Choice>(choices: readonly Choice[]): Choice | undefined {
    return choices[this.below(choices.length)];
  }

  shuffled<Choice>(choices: readonly Choice[]): Choice[] {
    const left = [...choices];
    return choices.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
