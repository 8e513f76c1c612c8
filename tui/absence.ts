// Puts a digest at the top of the inbox when the owner comes back after a while.
import { MINUTE } from '../src/base/time.ts';
import { digestOf, lastLooked, markLooked } from '../src/snapshot/digest.ts';
import type { Dashboard } from './dashboard.ts';
import type { Entry } from './entries/entry.ts';

const ABSENCE_MS = 30 * MINUTE;

export function digestSince({ context, snapshot }: Dashboard, since: Date): Entry<'digest'> {
  const { rooms: listed, archived } = snapshot.get();
  const rooms = [...listed.map(({ room }) => room), ...archived.map((name) => ({ name }))];
  const now = context.now();
  return {
    kind: 'digest',
    key: '/digest',
    since,
    now,
    rooms: digestOf(context.home, rooms, since),
  };
}

/** Returns a function to call on each input from the owner. */
export function watchPresence(app: Dashboard): () => void {
  const { home, now } = app.context;
  let seen = lastLooked(home);
  return () => {
    const away = seen ? now().getTime() - seen.getTime() : Number.POSITIVE_INFINITY;
    if (away < MINUTE) return;
    const digest = seen && away >= ABSENCE_MS ? digestSince(app, seen) : undefined;
    if (digest?.rooms.length) app.nav.digest.set(digest);
    seen = now();
    try {
      markLooked(home, seen);
    } catch {
      // The dashboard still works on a read-only home.
    }
  };
}
