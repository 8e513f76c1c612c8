export type Readable<Value> = {
  get(): Value;
  subscribe(listener: () => void): () => void;
};

/** One value that components can follow. Values are replaced, never changed in place. */
export class Store<Value> implements Readable<Value> {
  #value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  readonly get = (): Value => this.#value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  set(value: Value): void {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    for (const listener of [...this.#listeners]) listener();
  }
}

/** A value worked out from others, when it is asked for and only if one of them has changed. */
export function derive<const Inputs extends readonly unknown[], Value>(
  sources: { [Index in keyof Inputs]: Readable<Inputs[Index]> },
  compute: (...inputs: Inputs) => Value,
): Readable<Value> {
  let last: { inputs: unknown[]; value: Value } | undefined;
  return {
    get() {
      const inputs = sources.map((source) => source.get());
      if (!last?.inputs.every((input, index) => Object.is(input, inputs[index]))) {
        last = { inputs, value: compute(...(inputs as unknown as Inputs)) };
      }
      return (last as { value: Value }).value;
    },
    subscribe(listener) {
      const stops = sources.map((source) => source.subscribe(listener));
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
