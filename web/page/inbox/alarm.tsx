import type { VNode } from 'preact';
import type { ShownAlarm } from '../../api/shapes.ts';
import { Icon } from '../parts/icon.tsx';
import { RemedyButton } from '../parts/remedy.tsx';
import { withoutCommands } from '../state/advice.ts';

export function AlarmCard({ alarm, isOver }: { alarm: ShownAlarm; isOver: boolean }): VNode {
  const { room, room_title, sentence, remedy, down } = alarm;
  const kind = down && remedy?.kind === 'wake' ? 'up' : remedy?.kind;
  return (
    <article id={room} class={isOver ? 'card alarm over' : 'card alarm'} aria-label={room_title}>
      <div class="alarm-row">
        <Icon name={isOver ? 'check' : 'warning'} />
        <a href={`#room/${room}`}>
          <h2>
            {isOver ? 'Unstuck' : 'Stuck'}: {room_title}
          </h2>
          <p>{withoutCommands(sentence)}</p>
        </a>
        <RemedyButton room={room} kind={kind} member={remedy?.member} isOff={isOver} />
      </div>
    </article>
  );
}
