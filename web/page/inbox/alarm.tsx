import type { VNode } from 'preact';
import type { Alarm } from '../../../src/snapshot/inbox.ts';
import { Icon } from '../parts/icon.tsx';
import { Command } from '../parts/text.tsx';
import { showToast, useAction, useMayWrite } from '../state/hooks.ts';

export function AlarmCard({ alarm, isOver }: { alarm: Alarm; isOver: boolean }): VNode {
  const { room, room_title, sentence, remedy } = alarm;
  return (
    <article id={room} class={isOver ? 'card alarm over' : 'card alarm'} aria-label={room_title}>
      <div class="alarm-row">
        <Icon name={isOver ? 'check' : 'warning'} />
        <a href={`#room/${room}`}>
          <h2>
            {isOver ? 'Unstuck' : 'Stuck'}: {room_title}
          </h2>
          <p>{sentence}</p>
        </a>
        <RemedyButton room={room} remedy={remedy} isOff={isOver} />
      </div>
      {remedy?.kind === 'attach' && <Command text={remedy.command} />}
    </article>
  );
}

type RemedyProps = {
  room: string;
  remedy?: Pick<NonNullable<Alarm['remedy']>, 'kind'>;
  isOff?: boolean;
};

export function RemedyButton({ room, remedy, isOff }: RemedyProps): VNode {
  const [isBusy, act] = useAction();
  const mayWrite = useMayWrite();
  if (remedy?.kind === 'attach') {
    return (
      <a class="pill" href={`#room/${room}/sessions`}>
        Look
      </a>
    );
  }
  const [verb, label, done] =
    remedy?.kind === 'up'
      ? ['up', 'Bring back', 'The team is coming back.']
      : ['wake', 'Wake', 'The lead has been woken.'];
  const run = async () => (await act(`rooms/${room}/${verb}`)) && showToast(done);
  return (
    <button type="button" class="pill" disabled={isBusy || isOff || !mayWrite} onClick={run}>
      {label}
    </button>
  );
}
