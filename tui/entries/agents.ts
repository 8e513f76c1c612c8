import type { Session } from '../../src/room/activity.ts';
import type { OtherSession } from '../../src/sessions/others.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { type Entry, keyOf, section } from './entry.ts';

/** Those that run come first, room by room with the lead on top. */
export function agentEntries(views: RoomView[], others: OtherSession[]): Entry[] {
  const entries = views.flatMap((view) =>
    view.activity.sessions
      .toSorted((a, b) => Number(b.role === 'lead') - Number(a.role === 'lead'))
      .map((session): Entry<'session'> => {
        return { kind: 'session', key: keyOf(session.room, session.member), view, session };
      }),
  );
  const ended = entries.filter(({ session }) => hasEnded(session));
  const outside = others.map((other): Entry => ({ kind: 'other', key: `pid ${other.pid}`, other }));
  return [
    ...entries.filter(({ session }) => !hasEnded(session)),
    ...section('Not running', ended),
    ...section('Also on this machine', outside),
  ];
}

function hasEnded({ state, lost, queued }: Session): boolean {
  return state === 'not_open' && !lost && !queued;
}
