// Half-typed text, kept outside the components so that no update or reload loses it.
import { useLayoutEffect, useState } from 'preact/hooks';
import { loadAll, save } from './storage.ts';
import { Store, useStore } from './store.ts';

/** At four bytes a character, this still fits in one request. */
const MOST_CHARACTERS = 16_000;

const saved = loadAll<string>('draft');
const drafts = new Map<string, Store<string>>();

function draftOf(key: string): Store<string> {
  const draft = drafts.get(key) ?? new Store(saved[key] ?? '');
  drafts.set(key, draft);
  return draft;
}

export function setDraft(key: string, text: string): void {
  draftOf(key).value = text;
  save('draft', key, text);
}

/** Puts text back in front of whatever has been typed since. */
export function restoreDraft(key: string, text: string): void {
  setDraft(key, [text, draftOf(key).value].filter(Boolean).join('\n'));
}

/** The key and text of each draft that is not empty. */
export function allDrafts(): [key: string, text: string][] {
  const keys = new Set([...Object.keys(saved), ...drafts.keys()]);
  return [...keys].flatMap((key) => (draftOf(key).value ? [[key, draftOf(key).value]] : []));
}

export function clearDrafts(prefix: string): void {
  for (const [key] of allDrafts()) if (key.startsWith(prefix)) setDraft(key, '');
}

/** How many characters too long it is to send. */
export function excessOf(text: string): number {
  return Math.max(0, text.length - MOST_CHARACTERS);
}

export function useDraft(key: string): string {
  return useStore(draftOf(key));
}

export function useDrafts(keys: string[]): string[] {
  const stores = keys.map(draftOf);
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const endings = stores.map((store) => store.subscribe(() => redraw({})));
    return () => {
      for (const end of endings) end();
    };
  }, [keys.join()]);
  return stores.map(({ value }) => value);
}
