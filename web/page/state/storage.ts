// Values kept in localStorage. If the browser forbids that, they last only as long as the tab.
import { BASE } from './api.ts';

type Collection = 'draft' | 'outgoing';

function prefixOf(collection: Collection): string {
  return `rooms ${BASE} ${collection} `;
}

/** Each value has a key of its own, so that two tabs do not overwrite each other's. */
export function save(collection: Collection, key: string, value: unknown): void {
  try {
    if (value) localStorage.setItem(prefixOf(collection) + key, JSON.stringify(value));
    else localStorage.removeItem(prefixOf(collection) + key);
  } catch {
    // See above.
  }
}

export function loadAll<Value>(collection: Collection): Record<string, Value> {
  const prefix = prefixOf(collection);
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(
      ours.map(([key, text]) => [key.slice(prefix.length), JSON.parse(text)]),
    );
  } catch {
    return {};
  }
}

/** Follows the removals that another tab makes. */
export function onRemovedElsewhere(collection: Collection, listener: (key: string) => void): void {
  const prefix = prefixOf(collection);
  addEventListener('storage', ({ key, newValue }) => {
    if (key?.startsWith(prefix) && newValue === null) listener(key.slice(prefix.length));
  });
}
