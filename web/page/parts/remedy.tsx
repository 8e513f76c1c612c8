// The buttons that get a room going again.
import type { VNode } from 'preact';
import { showToast, useAction, useMayWrite } from '../state/hooks.ts';

type ButtonProps = { label: string; path: string; body?: object; done?: string; isOff?: boolean };

export function ActionButton({ label, path, body, done, isOff }: ButtonProps): VNode {
  const [isBusy, act] = useAction();
  const mayWrite = useMayWrite();
  const run = async () => (await act(path, body)) && done && showToast(done);
  return (
    <button type="button" class="pill" disabled={isBusy || isOff || !mayWrite} onClick={run}>
      {label}
    </button>
  );
}

type BringBackProps = { room: string; members?: string[]; isPaused?: boolean; isOff?: boolean };

/** Nothing starts in a paused room, so there it resumes the room too, and says so. */
export function BringBack({ room, members, isPaused, isOff }: BringBackProps): VNode {
  return (
    <ActionButton
      label={isPaused ? 'Resume and bring back' : 'Bring back'}
      path={`rooms/${room}/up`}
      body={{ members, resume: isPaused }}
      done="The team is coming back."
      isOff={isOff}
    />
  );
}

type RemedyProps = { room: string; kind?: string; member?: string; isOff?: boolean };

export function RemedyButton({ room, kind, member, isOff }: RemedyProps): VNode {
  if (kind === 'up')
    return <BringBack room={room} members={member ? [member] : undefined} isOff={isOff} />;
  if (kind === 'attach') {
    return (
      <a class="pill" href={`#room/${room}/sessions`}>
        Look
      </a>
    );
  }
  const done = 'The lead has been woken.';
  return <ActionButton label="Wake" path={`rooms/${room}/wake`} done={done} isOff={isOff} />;
}
