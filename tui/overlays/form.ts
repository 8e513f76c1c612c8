import { explain } from '../../src/base/errors.ts';
import { Store } from '../state/store.ts';
import { afterKey, type FieldText, fieldTextOf, textOf, withText } from './text-edit.ts';

const MOST_CHARACTERS = 32_000;

export type Field<Name extends string = string> = {
  name: Name;
  label: string;
  initial?: string;
  /** Shown while it is empty. */
  hint?: string;
  /** What it counts as when left empty, worked out from the other fields. */
  fallback?: (values: Record<string, string>) => string;
  required?: boolean;
  /** Its height, for a field that takes several lines. */
  rows?: number;
  /** Makes it a choice of these, by value, in place of text. */
  choices?: Choice[] | ((values: Record<string, string>) => Choice[]);
};

export type Choice = { value: string; label: string };

export type FormSpec<Name extends string = string> = {
  /** Also the name of its draft, which is kept until it has been sent. */
  title: string;
  /** What Enter does: `send`, `create`. */
  verb: string;
  fields: Field<Name>[];
  /** Below the panes, leaving them in sight. */
  docked?: boolean;
  /** A refusal is shown on the form, which stays open. */
  submit(values: Record<Name, string>): unknown;
};

export type FormState = { typed: FieldText[]; focus: number; error?: string; isBusy?: boolean };

/** The fields that were changed, in their places. */
export type Draft = (FieldText | undefined)[];

export class Form {
  readonly kind = 'form';
  readonly spec: FormSpec;
  readonly state: Store<FormState>;

  constructor(spec: FormSpec, draft?: Draft) {
    this.spec = spec;
    const typed = spec.fields.map(({ initial, choices }, index) =>
      choices ? fieldTextOf(initial) : (draft?.[index] ?? fieldTextOf(initial)),
    );
    this.state = new Store<FormState>({ typed, focus: 0 });
  }

  get field(): Field {
    return this.spec.fields[this.state.get().focus] as Field;
  }

  get draft(): Draft {
    const { fields } = this.spec;
    return this.state
      .get()
      .typed.map((typed, at) =>
        textOf(typed) === (fields[at]?.initial ?? '') ? undefined : typed,
      );
  }

  /** What the owner has written in it. */
  get words(): string {
    return this.draft
      .flatMap((typed, at) => (typed && !this.spec.fields[at]?.choices ? textOf(typed) : []))
      .join('\n')
      .trim();
  }

  values(): Record<string, string> {
    const given = this.#given();
    return Object.fromEntries(
      this.spec.fields.map((field) => {
        const typed = given[field.name];
        const choices = this.choicesOf(field);
        const choice = choices?.find(({ value }) => value === typed) ?? choices?.[0];
        return [field.name, choice?.value ?? (typed || (field.fallback?.(given) ?? ''))];
      }),
    );
  }

  choicesOf({ choices }: Field): Choice[] | undefined {
    return typeof choices === 'function' ? choices(this.#given()) : choices;
  }

  /** For a refusal that comes after the form has closed. */
  showError(error: string | undefined): void {
    this.#update({ isBusy: false, error });
  }

  press(key: string): void {
    const choices = this.choicesOf(this.field);
    this.#edit((typed) =>
      choices ? nextChoice(choices, this.values()[this.field.name], key) : afterKey(typed, key),
    );
  }

  insert(text: string): void {
    if (!this.field.choices) this.#edit((typed) => withText(typed, text, Boolean(this.field.rows)));
  }

  moveFocus(by: number): void {
    const count = this.spec.fields.length;
    this.#update({ focus: (this.state.get().focus + by + count) % count });
  }

  /** Goes to the first field that still needs text, or else submits. True if the form can close. */
  async submit(): Promise<boolean> {
    const { focus, isBusy } = this.state.get();
    if (isBusy) return false;
    const values = this.values();
    const missing = this.spec.fields.findIndex(({ name, required }) => required && !values[name]);
    if (missing >= 0) {
      this.#update({
        focus: missing,
        error: missing === focus ? 'Fill this in first.' : undefined,
      });
      return false;
    }
    this.#update({ isBusy: true, error: undefined });
    try {
      await this.spec.submit(values);
      return true;
    } catch (error) {
      this.showError(explain(error));
      return false;
    }
  }

  #given(): Record<string, string> {
    const { typed } = this.state.get();
    return Object.fromEntries(
      this.spec.fields.map(({ name }, at) => [name, textOf(typed[at] as FieldText).trim()]),
    );
  }

  #edit(edit: (typed: FieldText) => FieldText): void {
    const { typed, focus, isBusy } = this.state.get();
    if (isBusy) return;
    const edited = edit(typed[focus] as FieldText);
    if (textOf(edited).length <= MOST_CHARACTERS) {
      this.#update({ typed: typed.with(focus, edited), error: undefined });
    } else
      this.#update({
        error: `That is over ${MOST_CHARACTERS} characters. Point to a file instead.`,
      });
  }

  #update(change: Partial<FormState>): void {
    this.state.set({ ...this.state.get(), ...change });
  }
}

function nextChoice(choices: Choice[], current: string | undefined, key: string): FieldText {
  const step = { ' ': 1, '→': 1, '←': -1 }[key] ?? 0;
  const index = choices.findIndex(({ value }) => value === current) + step;
  const named = choices.find(({ value }) => value === key);
  return fieldTextOf((named ?? choices.at(index % choices.length))?.value);
}
