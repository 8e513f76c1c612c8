// What outlives the tab. A browser may forbid storage, and then it lasts only as long as the tab.
import { BASE } from './api.ts';

type Shelf = 'draft' | 'outgoing';

function prefixOf(shelf: Shelf): string {
  return `rooms ${BASE} ${shelf} `;
}

/** Each value has a key of its own, so that two tabs do not overwrite each other's. */
export function save(shelf: Shelf, key: string, value: unknown): void {
  try {
    if (value) localStorage.setItem(prefixOf(shelf) + key, JSON.stringify(value));
    else localStorage.removeItem(prefixOf(shelf) + key);
  } catch {
    // See above.
  }
}

export function loadAll<Value>(shelf: Shelf): Record<string, Value> {
  const prefix = prefixOf(shelf);
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(
      ours.map(([key, text]) => [key.slice(prefix.length), JSON.parse(text)]),
    );
  } catch {
    return {};
  }
}
