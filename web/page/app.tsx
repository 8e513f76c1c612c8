import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { InboxScreen } from './inbox/inbox-screen.tsx';
import { Refusals } from './inbox/refusals.tsx';
import { LockedScreen } from './locked-screen.tsx';
import { Icon } from './parts/icon.tsx';
import { JobScreen } from './rooms/job-screen.tsx';
import { RecordScreen } from './rooms/record-screen.tsx';
import { RoomScreen } from './rooms/room-screen.tsx';
import { RoomsScreen } from './rooms/rooms-screen.tsx';
import { inbox, link } from './state/feed.ts';
import { toast } from './state/hooks.ts';
import { reorder } from './state/inbox-layout.ts';
import { returnToPlace, route } from './state/route.ts';
import { useStore } from './state/store.ts';

export function App(): VNode {
  const isLocked = useStore(link) === 'locked';
  const [screen = '', room = '', detail = ''] = useStore(route);
  const message = useStore(toast);
  const isInRooms = ['rooms', 'room', 'record', 'job'].includes(screen);
  useLayoutEffect(returnToPlace, [screen, room, detail]);
  return (
    <>
      {isLocked ? <LockedScreen /> : screenFor(screen, room, detail)}
      <p class="toast" role="status">
        {message}
      </p>
      <Refusals />
      {!isLocked && <TabBar isInRooms={isInRooms} />}
    </>
  );
}

function screenFor(screen: string, room: string, detail: string): VNode {
  if (screen === 'rooms') return <RoomsScreen />;
  if (screen === 'job') return <JobScreen />;
  if (screen === 'room') return <RoomScreen key={room} name={room} tab={detail} />;
  if (screen === 'record') return <RecordScreen key={room + detail} room={room} id={detail} />;
  return <InboxScreen linkedKey={screen === 'card' ? `${room}/${detail}` : undefined} />;
}

function TabBar({ isInRooms }: { isInRooms: boolean }): VNode {
  const count = useStore(inbox)?.count ?? 0;
  const backToTop = () => {
    reorder();
    document.querySelector('main')?.scrollTo({ top: 0 });
  };
  return (
    <nav class="tab-bar" aria-label="Screens">
      {/* biome-ignore lint/a11y/useValidAnchor: it navigates, and a second tap scrolls up */}
      <a href="#inbox" aria-current={!isInRooms && 'page'} onClick={backToTop}>
        <Icon name="inbox" />
        Inbox
        {count > 0 && <span class="badge">{count}</span>}
      </a>
      <a href="#rooms" aria-current={isInRooms && 'page'}>
        <Icon name="rooms" />
        Rooms
      </a>
    </nav>
  );
}
