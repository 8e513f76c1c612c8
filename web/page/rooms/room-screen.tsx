import type { VNode } from 'preact';
import type { RoomReply } from '../../api/shapes.ts';
import { ActionButton } from '../parts/remedy.tsx';
import { Header, Waiting } from '../parts/screen.tsx';
import { useLive } from '../state/hooks.ts';
import { Messages } from './messages.tsx';
import { Overview } from './overview.tsx';
import { RoomState } from './room-state.tsx';
import { Sessions } from './sessions.tsx';

const TABS = [
  { path: '', label: 'Overview', View: Overview },
  { path: 'messages', label: 'Messages', View: Messages },
  { path: 'sessions', label: 'Sessions', View: Sessions },
] as const;

export function RoomScreen({ name, tab }: { name: string; tab: string }): VNode {
  const { reply: room, trouble } = useLive<RoomReply>(`rooms/${name}`);
  const shown = TABS.find(({ path }) => path === tab) ?? TABS[0];
  const summary = room && <RoomState room={room} />;
  return (
    <>
      <Header title={room?.title ?? name} summary={summary} back="#rooms">
        {room && !room.closed && (
          <ActionButton
            label={room.paused ? 'Resume' : 'Pause'}
            path={`rooms/${name}/pause`}
            body={{ paused: !room.paused }}
          />
        )}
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
