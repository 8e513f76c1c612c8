import type { VNode } from 'preact';
import type { ItemRow, RoomReply } from '../../api/shapes.ts';
import { RemedyButton } from '../inbox/alarm.tsx';
import { Icon } from '../parts/icon.tsx';
import { Words } from '../parts/text.tsx';

export function Overview({ room }: { room: RoomReply }): VNode {
  const { room: name, status, sentence, action, cards, phase, note, items, has_prd } = room;
  return (
    <main class="list">
      <section class="card standing">
        <p>{sentence}</p>
        {status === 'stuck' && <RemedyButton room={name} remedy={action} />}
        {status === 'needs_you' && (
          <a class="pill filled" href={`#card/${name}/${cards[0]}`}>
            Answer
          </a>
        )}
      </section>
      {(phase || note) && (
        <section class="card">
          <p class="eyebrow">
            <b>From the lead</b>
          </p>
          {phase && <h2>{phase}</h2>}
          {note && (
            <p class="why">
              <Words text={note} />
            </p>
          )}
        </section>
      )}
      {items.length > 0 && <h2 class="heading">Items</h2>}
      {items.length > 0 && <div class="rows">{items.map((item) => itemRow(name, item))}</div>}
      <div class="rows">
        {recordRow(name, 'BRIEF', 'The brief')}
        {has_prd && recordRow(name, 'PRD', 'The PRD')}
      </div>
    </main>
  );
}

function itemRow(room: string, { id, title, state, standing }: ItemRow): VNode {
  return (
    <a key={id} href={`#record/${room}/${id}`}>
      <i class={`tick ${state}`}>{state === 'done' && <Icon name="check" />}</i>
      <div>
        <b>{title}</b>
        <small>
          {id} · {standing}
        </small>
      </div>
      <Icon name="next" />
    </a>
  );
}

function recordRow(room: string, id: string, label: string): VNode {
  return (
    <a href={`#record/${room}/${id}`}>
      <Icon name="page" />
      <div>
        <b>{label}</b>
      </div>
      <Icon name="next" />
    </a>
  );
}
