import { isDeepStrictEqual } from 'node:util';
import type { Home } from '../../src/record/home.ts';
import type { Navigation } from './navigation.ts';

const EVERY_MS = 3000;

/** Keeps the sessions outside any room current, for as long as the Agents view is shown. */
export function watchOtherSessions(home: Home, { view, others }: Navigation): () => void {
  let timer: NodeJS.Timeout | undefined;
  async function look() {
    const { otherSessions } = await import('../../src/sessions/others.ts');
    const found = await otherSessions(home).catch(() => []);
    if (!isDeepStrictEqual(found, others.get())) others.set(found);
  }
  const unsubscribe = view.subscribe(() => {
    clearInterval(timer);
    if (view.get() !== 'Agents') return;
    timer = setInterval(look, EVERY_MS).unref();
    void look();
  });
  return () => {
    clearInterval(timer);
    unsubscribe();
  };
}
