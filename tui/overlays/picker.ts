import fuzzysort from 'fuzzysort';
import { Store } from '../state/store.ts';
import type { Line } from '../text/line.ts';
import { afterKey, type FieldText, fieldTextOf, textOf, withText } from './text-edit.ts';

const MOST_CHARACTERS = 2000;

export type Choice = {
  label: Line;
  /** At the right edge: its key, or where it was found. */
  aside?: Line;
  run(): unknown;
};

export type PickerSpec = { title: string; hint: string; choices(query: string): Choice[] };

/** A list that narrows as the owner types. */
export class Picker {
  readonly kind = 'picker';
  readonly spec: PickerSpec;
  readonly state: Store<{ query: FieldText; choices: Choice[]; index: number }>;

  constructor(spec: PickerSpec) {
    this.spec = spec;
    this.state = new Store({ query: fieldTextOf(), choices: spec.choices(''), index: 0 });
  }

  get choice(): Choice | undefined {
    const { choices, index } = this.state.get();
    return choices[index];
  }

  press(key: string): void {
    this.#ask(afterKey(this.state.get().query, key));
  }

  insert(text: string): void {
    this.#ask(withText(this.state.get().query, text.slice(0, MOST_CHARACTERS)));
  }

  moveBy(steps: number): void {
    const state = this.state.get();
    const index = Math.max(0, Math.min(state.index + steps, state.choices.length - 1));
    this.state.set({ ...state, index });
  }

  /** For a list that is still growing at its end. The highlight stays where it is. */
  renew(): void {
    const state = this.state.get();
    this.state.set({ ...state, choices: this.spec.choices(textOf(state.query).trim()) });
  }

  #ask(query: FieldText): void {
    this.state.set({ query, choices: this.spec.choices(textOf(query).trim()), index: 0 });
  }
}

/** Those whose name holds the query's letters in order: first any that start with it, then the best. */
export function fuzzy<Thing>(
  query: string,
  things: Thing[],
  nameOf: (thing: Thing) => string,
): Thing[] {
  if (query === '') return things;
  const starts = (thing: Thing) =>
    Number(nameOf(thing).toLowerCase().startsWith(query.toLowerCase()));
  return fuzzysort
    .go(query, things, { key: nameOf, threshold: 0.25 })
    .map(({ obj }) => obj)
    .sort((a, b) => starts(b) - starts(a));
}
