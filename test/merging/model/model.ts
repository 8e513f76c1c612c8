// Who wrote what, and where it must be. It knows nothing of commits. A fact is a unique word that
// one author wrote, in a file of its own or on a line of a shared file: `fact-shop.T01-7`.
import assert from 'node:assert/strict';

export type Facts = Set<string>;

export type ItemModel = {
  id: string;
  wrote: Facts;
  /** What it had written when it was last merged, unless it was reverted since. */
  merged: Facts;
  /** What a revert took out, unless it was merged since. */
  reverted: Facts;
  /** What an undo took off the base, unless it was merged since. */
  undone: Facts;
};

/** The items that a land card names, by what it says of them. */
export type CardModel = { id: string; items: string[]; carried: string[]; removed: string[] };

export const without = (facts: Iterable<string>, ...others: Facts[]) =>
  [...facts].filter((fact) => !others.some((other) => other.has(fact)));

export function none(found: string[], fault: string): void {
  assert.ok(found.length === 0, `${fault}: ${found.join(', ')}`);
}

/** The base branch, which all rooms share. */
export class BaseModel {
  facts: Facts = new Set();
  /** What the owner wrote and has not erased. */
  readonly owners: Facts = new Set();
  /** What a worker merged into the base itself. */
  readonly unasked: Facts = new Set();

  check(found: Facts): void {
    none(without(this.owners, found), "The base lost the owner's work");
    none(without(this.facts, found), 'The base lost work with no landing');
    none(without(found, this.facts), 'The base gained work with no landing');
  }
}

/** What a landing did to the base. */
type Landing = { added: Facts; removed: Facts };

export class RoomModel {
  readonly #landings = new Map<string, Landing>();
  readonly items: ItemModel[] = [];
  readonly base: BaseModel;

  constructor(base: BaseModel) {
    this.base = base;
  }

  add(id: string): ItemModel {
    const item: ItemModel = {
      id,
      wrote: new Set(),
      merged: new Set(),
      reverted: new Set(),
      undone: new Set(),
    };
    this.items.push(item);
    return item;
  }

  merge(item: ItemModel): void {
    item.merged = new Set(item.wrote);
    item.reverted = new Set();
    item.undone = new Set();
  }

  revert(item: ItemModel, before: Facts, after: Facts): void {
    none(without(before, after, item.wrote), `Reverting ${item.id} took out others' work`);
    none(without(after, before), `Reverting ${item.id} added work`);
    for (const fact of item.wrote) if (before.has(fact)) item.reverted.add(fact);
    item.merged = new Set();
  }

  checkIntegration(found: Facts): void {
    for (const { id, merged, reverted } of this.items) {
      none(without(merged, found), `${id} is merged, but its work is missing`);
      const back = without(reverted, this.base.unasked).filter((fact) => found.has(fact));
      none(back, `${id} is reverted, but its work is there`);
    }
  }

  /** Checks the base after a landing against the card, and takes it as the new base. */
  land(card: CardModel, found: Facts): void {
    const { base } = this;
    const factsOf = (ids: string[], kind: 'wrote' | 'merged' | 'reverted') =>
      new Set(this.items.flatMap((item) => (ids.includes(item.id) ? [...item[kind]] : [])));
    none(without(base.owners, found), "The landing undid the owner's work");
    none(without(factsOf(card.items, 'merged'), found), 'Listed on the card, and not landed');
    const named = factsOf([...card.items, ...card.carried], 'wrote');
    none(without(found, base.facts, named), 'Landed, and not on the card');
    const removed = factsOf(card.removed, 'reverted');
    none(without(base.facts, found, removed), 'Taken off the base, and not on the card');
    this.#landings.set(card.id, {
      added: new Set(without(found, base.facts)),
      removed: new Set(without(base.facts, found)),
    });
    base.facts = found;
  }

  /** Checks that the base has lost just what the card's landing added, and regained what it removed. */
  undo(landCard: string, found: Facts): void {
    const { base } = this;
    const { added, removed } = this.#landings.get(landCard) ?? assert.fail('It never landed');
    none(without(base.facts, found, added), 'The undo took off other work');
    none(without(found, base.facts, removed), 'The undo added work');
    none(without(added, new Set(without(added, found))), 'Undone, and still on the base');
    none(without(removed, found), 'The undo did not bring back what the landing took off');
    for (const item of this.items) {
      for (const fact of added) if (item.wrote.has(fact)) item.undone.add(fact);
      item.merged = new Set(without(item.merged, added));
      item.reverted = new Set(without(item.reverted, removed));
    }
    base.facts = found;
  }

  /** Whether some of what the item wrote is on neither branch. */
  isAdrift(item: ItemModel, integration: Facts): boolean {
    return without(item.wrote, integration, this.base.facts, item.undone).length > 0;
  }
}
