// Follows the server: the stream says that something changed, and the page reads it again.
import type { InboxReply } from '../../api/shapes.ts';
import { backoff, get, Refusal, urlOf } from './api.ts';
import { Store } from './store.ts';

/** The server pings every 20 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 50_000;

export type Link = 'connecting' | 'live' | 'offline' | 'locked';
export type FetchedInbox = InboxReply & { askedAt: number };

export const link = new Store<Link>('connecting');
export const inbox = new Store<FetchedInbox | undefined>(undefined);

let stream: EventSource | undefined;
let watchdog = 0;
let failures = 0;
let clockSkew = 0;
let isReading = false;
let isStale = false;

/** Countdowns go by the server's clock, since that one applies the default. */
export function serverTime(): number {
  return Date.now() + clockSkew;
}

export function startFeed(): void {
  // A hidden tab closes its stream: browsers allow only six connections to one host.
  document.addEventListener('visibilitychange', () => (document.hidden ? disconnect() : connect()));
  addEventListener('online', connect);
  addEventListener('offline', () => lose());
}

export function connect(): void {
  disconnect();
  stream = new EventSource(urlOf('api/events'));
  stream.addEventListener('change', () => void refresh());
  stream.addEventListener('ping', () => reconnectIn(SILENCE_MS));
  stream.addEventListener('error', () => {
    disconnect();
    reconnectIn(backoff(failures));
  });
  reconnectIn(SILENCE_MS);
  void refresh();
}

/** One read at a time, and one more if something changed meanwhile. */
export async function refresh(): Promise<void> {
  isStale = true;
  if (isReading) return;
  isReading = true;
  while (isStale) {
    isStale = false;
    const askedAt = Date.now();
    await get<InboxReply>('inbox').then((reply) => {
      clockSkew = Date.parse(reply.now) - Date.now();
      failures = 0;
      link.value = 'live';
      inbox.value = { ...reply, askedAt };
    }, lose);
  }
  isReading = false;
}

function lose(error?: unknown): void {
  const isLocked = error instanceof Refusal && error.status === 403;
  link.value = isLocked ? 'locked' : 'offline';
  disconnect();
  if (!isLocked) reconnectIn(backoff(failures++));
}

function disconnect(): void {
  stream?.close();
  clearTimeout(watchdog);
}

function reconnectIn(delay: number): void {
  clearTimeout(watchdog);
  if (!document.hidden) watchdog = window.setTimeout(connect, delay);
}
