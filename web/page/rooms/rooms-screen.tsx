import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { listed, plural } from '../../../src/base/text.ts';
import type { RoomRow, RoomsReply } from '../../api/shapes.ts';
import { Icon } from '../parts/icon.tsx';
import { Blank, Header, Waiting } from '../parts/screen.tsx';
import { inbox } from '../state/feed.ts';
import { useFetched, useLive } from '../state/hooks.ts';
import { useStore } from '../state/store.ts';
import { RoomState, sentenceOf } from './room-state.tsx';

export function RoomsScreen(): VNode {
  const { reply, trouble } = useLive<RoomsReply>('rooms?archived=false');
  const [isArchiveOpen, setArchiveOpen] = useState(false);
  const rooms = useFirstOrder(reply?.rooms ?? []);
  const isPaired = useStore(inbox)?.access === 'full';
  const open = rooms.filter(({ status }) => status !== 'done');
  const closed = rooms.filter(({ status }) => status === 'done');
  return (
    <>
      <Header title="Rooms" summary={reply && `${open.length} open`}>
        {isPaired && (
          <a class="pill" href="#job">
            New job
          </a>
        )}
      </Header>
      <main class="list">
        {!reply && <Waiting trouble={trouble} />}
        {reply?.rooms.length === 0 && !reply.archived && (
          <Blank icon="rooms" title="No rooms yet">
            Rooms and jobs show up here once they start.
          </Blank>
        )}
        {open.map(roomRow)}
        {closed.length > 0 && <h2 class="heading">Closed</h2>}
        {closed.map(roomRow)}
        {isArchiveOpen && <Archive listed={rooms} />}
        {!isArchiveOpen && Boolean(reply?.archived) && (
          <button type="button" class="pill" onClick={() => setArchiveOpen(true)}>
            Search {reply?.archived} archived
          </button>
        )}
      </main>
    </>
  );
}

const MOST_FOUND = 50;

/** Read once, since there may be thousands and they do not change. */
function Archive({ listed }: { listed: RoomRow[] }): VNode {
  const { reply, trouble } = useFetched<RoomsReply>('rooms');
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().split(/\s+/);
  const found = (reply?.rooms ?? []).filter(({ room, title, sentence }) => {
    const text = `${room} ${title} ${sentence}`.toLowerCase();
    return words.every((word) => text.includes(word)) && !listed.some((row) => row.room === room);
  });
  return (
    <>
      <h2 class="heading">Archived</h2>
      <div class="composer">
        <input
          type="search"
          aria-label="Search the archived rooms"
          placeholder="Name, title or outcome"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      {!reply && <Waiting trouble={trouble} />}
      {found.slice(0, MOST_FOUND).map(roomRow)}
      {found.length > MOST_FOUND && <p class="why">And {found.length - MOST_FOUND} more.</p>}
    </>
  );
}

/** Keeps the first order. The server sorts by status, which could move a row during a tap. */
function useFirstOrder(rooms: RoomRow[]): RoomRow[] {
  const [order] = useState(() => new Set<string>());
  const byName = new Map(rooms.map((row) => [row.room, row]));
  for (const name of byName.keys()) order.add(name);
  return [...order].flatMap((name) => byName.get(name) ?? []);
}

function roomRow(row: RoomRow): VNode {
  const { room: name, title, sentence, progress, stalled, warnings, unread } = row;
  const pulls = row.pull_requests.filter(
    ({ state, summary }) => state === 'open' && !sentence.includes(summary),
  );
  return (
    <a key={name} class="card room-row" href={`#room/${name}`}>
      <div>
        <p class="eyebrow">
          <RoomState room={row} />
          <span />
          {progress.total > 0 && `${progress.done} of ${progress.total} done`}
        </p>
        <h2>{title}</h2>
        <p class="why">{sentenceOf(row)}</p>
        {pulls.map(({ url, summary }) => (
          <p key={url} class="why">
            {summary}
          </p>
        ))}
        <p class="marks">
          {stalled.length > 0 && <span class="mark urgent">{listed(stalled)} stalled</span>}
          {warnings.length > 0 && (
            <span class="mark caution">{plural(warnings.length, 'warning')}</span>
          )}
          {unread > 0 && <span class="mark">{unread} unread</span>}
        </p>
        {progress.total > 0 && (
          <progress aria-label="Items done" value={progress.done} max={progress.total} />
        )}
      </div>
      <Icon name="next" />
    </a>
  );
}
