import type { Session } from '../../src/room/activity.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { type Entry, keyOf, section } from './entry.ts';

/** Those that run come first, room by room with the lead on top. */
export function agentEntries(views: RoomView[]): Entry[] {
  const entries = views.flatMap((view) =>
    view.activity.sessions
      .toSorted((a, b) => Number(b.role === 'lead') - Number(a.role === 'lead'))
      .map((session): Entry<'session'> => {
        return { kind: 'session', key: keyOf(session.room, session.member), view, session };
      }),
  );
  const ended = entries.filter(({ session }) => hasEnded(session));
  return [...entries.filter(({ session }) => !hasEnded(session)), ...section('Not running', ended)];
}

function hasEnded({ state, lost, queued }: Session): boolean {
  return state === 'not_open' && !lost && !queued;
}
