// Reads manifests that may hold anything.
import { parse } from 'smol-toml';

export type Table = Record<string, unknown>;

export function tableIn(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((table, key) => tableIn(table)[key], value);
  return found && typeof found === 'object' ? (found as Table) : {};
}

/** A manifest that does not parse gives nothing. */
export function parsed(path: string, text: string): Table | undefined {
  try {
    return tableIn(path.endsWith('.json') ? JSON.parse(text.trim() || '{}') : parse(text));
  } catch {
    return undefined;
  }
}

/** The lines under an INI heading. */
export function iniSection(text: string, name: string): string {
  return `\n${text}`.split(/\n(?=\[)/).find((part) => part.startsWith(`[${name}]`)) ?? '';
}
