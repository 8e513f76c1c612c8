import type { VNode } from 'preact';
import type { Session } from '../../../src/room/activity.ts';
import type { RoomReply, ScreenReply } from '../../api/shapes.ts';
import { RemedyButton } from '../inbox/alarm.tsx';
import { memberLabel, withSpaces } from '../parts/labels.ts';
import { Blank } from '../parts/screen.tsx';
import { useAction, useClock, useFetched, useMayWrite } from '../state/hooks.ts';

const SCREEN_POLL_MS = 3000;

export function Sessions({ room: { sessions } }: { room: RoomReply }): VNode {
  return (
    <main class="list">
      {sessions.length === 0 && (
        <Blank icon="clock" title="No sessions">
          The lead and the workers show up here once they start.
        </Blank>
      )}
      {sessions.map((session) => (
        <SessionCard key={session.member} session={session} />
      ))}
    </main>
  );
}

function SessionCard({ session }: { session: Session }): VNode {
  const { room, member, role, state, waitingFor, lost, queued } = session;
  const standing =
    (lost && 'lost') || (queued && 'queued') || (state === 'not_open' ? 'ended' : state);
  const path = `rooms/${room}/sessions/${member}`;
  const [isBusy, act] = useAction();
  const mayInterrupt = useMayWrite() && ['busy', 'waiting', 'no_status'].includes(state);
  const remark = waitingFor ?? (role !== 'lead' && role);
  const hasScreen = session.session !== '' && state !== 'not_open';
  return (
    <article class="card session" aria-label={memberLabel(member)}>
      <div class="standing">
        <div>
          <h2>{memberLabel(member)}</h2>
          <small>
            <b class={`state ${standing}`}>{withSpaces(standing)}</b>
            {remark && ` · ${remark}`}
          </small>
        </div>
        {lost ? (
          <RemedyButton room={room} remedy={{ kind: 'up' }} />
        ) : (
          <button
            type="button"
            class="pill"
            disabled={isBusy || !mayInterrupt || !hasScreen}
            onClick={() => act(`${path}/interrupt`)}
          >
            Interrupt
          </button>
        )}
      </div>
      {hasScreen && <LastLines path={path} />}
    </article>
  );
}

/** Of a fixed height, so that the buttons below it stay where they are. */
function LastLines({ path }: { path: string }): VNode {
  const now = useClock(SCREEN_POLL_MS);
  const { reply, trouble } = useFetched<ScreenReply>(path, document.hidden || now);
  return (
    <div class="screen">
      <pre>{reply?.screen ?? trouble}</pre>
    </div>
  );
}
