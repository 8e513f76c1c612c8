/** A look-up by outside text. Plain indexing would find `constructor` in every table. */
export function ownValue<Value>(table: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
