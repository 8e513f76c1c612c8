import { startSweeper } from '../change/sweep-request.ts';
import type { Home } from '../record/home.ts';
import { hasOpenPullRequest } from '../room/pull-request.ts';
import { inboxOf } from '../snapshot/inbox.ts';
import { nextFetchAt, remoteBasesOf } from '../snapshot/remote-bases.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

/** Starts a sweeper if one is needed and none runs. The dashboard calls it while it is open. */
export function reviveSweeper(home: Home, { rooms }: Snapshot): void {
  const hasSessions = rooms.some(({ activity }) =>
    activity.sessions.some(({ session, state }) => session !== '' && state !== 'not_open'),
  );
  const isFetchDue = remoteBasesOf(home, rooms).some(
    (known) => nextFetchAt(home, known) < Date.now(),
  );
  const isWaiting =
    rooms.some(({ room }) => hasOpenPullRequest(room)) || inboxOf(rooms).goingAhead.length > 0;
  if (hasSessions || isFetchDue || isWaiting) startSweeper(home);
}
