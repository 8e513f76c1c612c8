import { useEffect, useRef, useState } from 'preact/hooks';
import { backoff, get, post, Refusal, reasonOf } from './api.ts';
import { inbox, link, refresh, serverTime } from './feed.ts';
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
    setNow(serverTime());
    const timer = setInterval(() => setNow(serverTime()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export type Fetched<Reply> = { reply?: Reply; trouble?: string };

/**
 * Reads a route, and again whenever `again` changes. The last reply stays meanwhile. A read that
 * gets no reply is tried again, at once when the connection is back.
 */
export function useFetched<Reply>(path: string, again?: unknown): Fetched<Reply> {
  const [fetched, setFetched] = useState<Fetched<Reply>>({});
  const [retry, setRetry] = useState(0);
  const reads = useRef({ begun: 0, shown: 0, failures: 0, timer: 0 }).current;
  useEffect(() => {
    const number = ++reads.begun;
    // A reply may overtake an earlier one.
    function show(update: Fetched<Reply>, isAnswered: boolean) {
      if (number < reads.shown) return;
      reads.shown = number;
      setFetched(({ reply }) => ({ reply, ...update }));
      if (isAnswered) reads.failures = 0;
      else reads.timer = window.setTimeout(setRetry, backoff(reads.failures++), number);
    }
    get<Reply>(path).then(
      (reply) => show({ reply }, true),
      (error) => show({ trouble: reasonOf(error) }, error instanceof Refusal),
    );
    const unsubscribe = link.subscribe(() => {
      if (link.value === 'live' && reads.failures > 0) setRetry(number);
    });
    return () => {
      unsubscribe();
      clearTimeout(reads.timer);
    };
  }, [path, again, retry]);
  return fetched;
}

const lastReplies = new Map<string, unknown>();

/** The same, following every change in the home. A screen that was seen before is drawn at once. */
export function useLive<Reply>(path: string): Fetched<Reply> {
  const { reply = lastReplies.get(path) as Reply | undefined, trouble } = useFetched<Reply>(
    path,
    useStore(inbox),
  );
  lastReplies.set(path, reply);
  return { reply, trouble };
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
