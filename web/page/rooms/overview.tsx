import type { VNode } from 'preact';
import { listed } from '../../../src/base/text.ts';
import type { ItemRow, RoomReply } from '../../api/shapes.ts';
import { Icon } from '../parts/icon.tsx';
import { memberLabel } from '../parts/labels.ts';
import { BringBack, RemedyButton } from '../parts/remedy.tsx';
import { Toned, Words } from '../parts/text.tsx';
import { withoutCommands } from '../state/advice.ts';
import { sentenceOf } from './room-state.tsx';

export function Overview({ room }: { room: RoomReply }): VNode {
  const { room: name, phase, note, unreadable, absent, has_prd } = room;
  const items = room.items.toSorted((a, b) => a.rank - b.rank);
  const open = items.filter(({ is_finished }) => !is_finished);
  const finished = items.filter(({ is_finished }) => is_finished);
  return (
    <main class="list">
      <section class="card standing">
        <p>{sentenceOf(room)}</p>
        <NextStep room={room} />
      </section>
      {absent.length > 0 && (
        <section class="card standing">
          <p class="tone-bad">Not running: {listed(absent.map(memberLabel))}</p>
          <BringBack room={name} members={absent} isPaused={room.paused} />
        </section>
      )}
      {room.warnings.map((warning) => (
        <p key={warning} class="caution note">
          {withoutCommands(warning)}
        </p>
      ))}
      {room.pull_requests.length > 0 && (
        <div class="rows">
          {room.pull_requests.map(({ url, summary }) => (
            <a key={url} href={url} target="_blank" rel="noreferrer">
              <div>
                <b>{summary}</b>
                <small>{url}</small>
              </div>
              <Icon name="next" />
            </a>
          ))}
        </div>
      )}
      {(phase || note) && (
        <section class="card">
          <p class="eyebrow">
            <b>The lead's note</b>
          </p>
          {phase && <h2>{phase}</h2>}
          {note && (
            <p class="why">
              <Words text={note} />
            </p>
          )}
        </section>
      )}
      {open.length + unreadable.length > 0 && (
        <>
          <h2 class="heading">Items</h2>
          <div class="rows">
            {unreadable.map(unreadableRow)}
            {open.map((item) => itemRow(name, item))}
          </div>
        </>
      )}
      <div class="rows">
        {recordRow(name, 'BRIEF', 'The brief')}
        {has_prd && recordRow(name, 'PRD', 'The PRD')}
      </div>
      {finished.length > 0 && (
        <>
          <h2 class="heading">Finished</h2>
          <div class="rows">{finished.map((item) => itemRow(name, item))}</div>
        </>
      )}
    </main>
  );
}

function NextStep({ room }: { room: RoomReply }): VNode | null {
  const { room: name, status, action, cards, absent } = room;
  if (status === 'stuck') {
    const isOfferedBelow = action?.kind === 'up' && absent.length > 0;
    return isOfferedBelow ? null : <RemedyButton room={name} kind={action?.kind} />;
  }
  if (status !== 'needs_you' || !action) return null;
  return (
    <a class="pill filled" href={cards[0] ? `#card/${name}/${cards[0]}` : `#room/${name}/messages`}>
      {cards[0] ? 'Answer' : 'Reply'}
    </a>
  );
}

export function ItemStanding({ item: { label, note } }: { item: ItemRow }): VNode {
  return (
    <>
      <Toned phrase={label} />
      {note && ' · '}
      {note && <Toned phrase={note} />}
    </>
  );
}

function itemRow(room: string, item: ItemRow): VNode {
  const { id, title, stage } = item;
  return (
    <a key={id} href={`#record/${room}/${id}`}>
      <i class={`tick ${stage}`}>
        {(stage === 'done' || stage === 'landed') && <Icon name="check" />}
      </i>
      <div>
        <b>{title}</b>
        <small>
          {id} · <ItemStanding item={item} />
        </small>
      </div>
      <Icon name="next" />
    </a>
  );
}

function unreadableRow(id: string): VNode {
  return (
    <div key={id}>
      <i class="tick blocked" />
      <div>
        <b>{id}</b>
        <small class="tone-bad">Its file cannot be read</small>
      </div>
    </div>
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
