import type { Home } from '../record/home.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { whyUnheard } from '../sessions/unheard.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { sessionOf } from './session.ts';

/** Why a message that is saved gets no further for now, as a clause. */
export function whyNotHeard(home: Home, view: RoomView, to: string): string | undefined {
  const { room } = view;
  if (to === 'all' && hasNoLead(room) && !room.brief.closed) return 'each worker is told';
  const reader = to === 'all' ? 'lead' : to;
  const session = sessionOf(view, reader);
  if (session?.unreachable) return `${reader} cannot be reached`;
  if (session?.state === 'no_status') return `${reader} has no hooks, so it is not told`;
  const isRunning = session && session.state !== 'not_open';
  return isRunning ? undefined : whyUnheard(home, room, reader);
}
