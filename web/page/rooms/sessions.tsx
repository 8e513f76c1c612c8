import type { VNode } from 'preact';
import type { RoomReply, ScreenReply, SessionRow } from '../../api/shapes.ts';
import { memberLabel } from '../parts/labels.ts';
import { ActionButton, BringBack } from '../parts/remedy.tsx';
import { Blank } from '../parts/screen.tsx';
import { withoutCommands } from '../state/advice.ts';
import { useClock, useFetched } from '../state/hooks.ts';

const SCREEN_POLL_MS = 3000;

export function Sessions({ room }: { room: RoomReply }): VNode {
  const { sessions } = room;
  return (
    <main class="list">
      {sessions.length === 0 && (
        <Blank icon="clock" title="No sessions">
          The lead and the workers show up here once they start.
        </Blank>
      )}
      {sessions.map((session) => (
        <SessionCard key={session.member} room={room} session={session} />
      ))}
    </main>
  );
}

function SessionCard({ room, session }: { room: RoomReply; session: SessionRow }): VNode {
  const { member, state, label, note } = session;
  const path = `rooms/${room.room}/sessions/${member}`;
  const hasScreen = session.session !== '' && state !== 'not_open';
  const mayInterrupt = hasScreen && ['busy', 'waiting', 'no_status'].includes(state);
  return (
    <article class="card session" aria-label={memberLabel(member)}>
      <div class="standing">
        <div>
          <h2>{memberLabel(member)}</h2>
          <small>
            <b class={`state tone-${label.tone ?? 'faint'}`}>{label.text}</b> ·{' '}
            {withoutCommands(note.text)}
          </small>
        </div>
        {room.absent.includes(member) ? (
          <BringBack room={room.room} members={[member]} isPaused={room.paused} />
        ) : (
          <ActionButton label="Interrupt" path={`${path}/interrupt`} isOff={!mayInterrupt} />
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
