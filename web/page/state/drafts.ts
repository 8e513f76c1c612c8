// Half-typed text, kept outside the components so that no update or reload loses it.
import { loadAll, save } from './storage.ts';
import { Store, useStore } from './store.ts';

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

export function useDraft(key: string): string {
  return useStore(draftOf(key));
}
