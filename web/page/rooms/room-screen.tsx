import type { VNode } from 'preact';
import type { RoomReply } from '../../api/shapes.ts';
import { withSpaces } from '../parts/labels.ts';
import { Header, Waiting } from '../parts/screen.tsx';
import { useAction, useLive, useMayWrite } from '../state/hooks.ts';
import { Messages } from './messages.tsx';
import { Overview } from './overview.tsx';
import { Sessions } from './sessions.tsx';

const TABS = [
  { path: '', label: 'Overview', View: Overview },
  { path: 'messages', label: 'Messages', View: Messages },
  { path: 'sessions', label: 'Sessions', View: Sessions },
] as const;

export function RoomScreen({ name, tab }: { name: string; tab: string }): VNode {
  const { reply: room, trouble } = useLive<RoomReply>(`rooms/${name}`);
  const shown = TABS.find(({ path }) => path === tab) ?? TABS[0];
  const summary = room && <b class={`state ${room.status}`}>{withSpaces(room.status)}</b>;
  return (
    <>
      <Header title={room?.title ?? name} summary={summary} back="#rooms">
        {room && !room.closed && <PauseButton room={room} />}
      </Header>
      <nav class="segments" aria-label="Room">
        {TABS.map(({ path, label }) => (
          <a key={path} href={`#room/${name}/${path}`} aria-current={path === shown.path && 'page'}>
            {label}
          </a>
        ))}
      </nav>
      {room ? (
        <shown.View room={room} />
      ) : (
        <main class="list">
          <Waiting trouble={trouble} />
        </main>
      )}
    </>
  );
}

function PauseButton({ room: { room: name, paused } }: { room: RoomReply }): VNode {
  const [isBusy, act] = useAction();
  const mayWrite = useMayWrite();
  const toggle = () => act(`rooms/${name}/pause`, { paused: !paused });
  return (
    <button type="button" class="pill" disabled={isBusy || !mayWrite} onClick={toggle}>
      {paused ? 'Resume' : 'Pause'}
    </button>
  );
}
