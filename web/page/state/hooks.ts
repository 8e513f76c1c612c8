import { useEffect, useRef, useState } from 'preact/hooks';
import { get, post, reasonOf } from './api.ts';
import { inbox, refresh, serverTime } from './feed.ts';
import { Store, useStore } from './store.ts';

const TOAST_MS = 5000;

export const toast = new Store('');
let toastTimer = 0;

export function showToast(text: string): void {
  toast.value = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (toast.value = ''), TOAST_MS);
}

/** The server's time, renewed at an interval. */
export function useClock(everyMs: number): number {
  const [now, setNow] = useState(serverTime);
  useEffect(() => {
    const timer = setInterval(() => setNow(serverTime()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export type Fetched<Reply> = { reply?: Reply; trouble?: string };

/** Reads a route, and again whenever `again` changes. The last reply stays meanwhile. */
export function useFetched<Reply>(path: string, again?: unknown): Fetched<Reply> {
  const [fetched, setFetched] = useState<Fetched<Reply>>({});
  const reads = useRef({ begun: 0, shown: 0 }).current;
  useEffect(() => {
    const number = ++reads.begun;
    // A reply may overtake an earlier one.
    function show(update: Fetched<Reply>) {
      if (number < reads.shown) return;
      reads.shown = number;
      setFetched(({ reply }) => ({ reply, ...update }));
    }
    get<Reply>(path).then(
      (reply) => show({ reply }),
      (error) => show({ trouble: reasonOf(error) }),
    );
  }, [path, again]);
  return fetched;
}

/** The same, following every change in the home. */
export function useLive<Reply>(path: string): Fetched<Reply> {
  return useFetched(path, useStore(inbox));
}

/** A write with no undo. `act` says whether it was accepted, and shows why when it was not. */
export function useAction(): [
  isBusy: boolean,
  act: (path: string, body?: object) => Promise<boolean>,
] {
  const [isBusy, setBusy] = useState(false);
  async function act(path: string, body?: object) {
    setBusy(true);
    const trouble = await post(path, body).then(() => undefined, reasonOf);
    if (trouble) showToast(trouble);
    setBusy(false);
    void refresh();
    return !trouble;
  }
  return [isBusy, act];
}

export function useMayWrite(): boolean {
  return useStore(inbox)?.access !== 'read';
}
