import type { VNode } from 'preact';
import type { RoomNews } from '../../api/shapes.ts';
import { Icon } from '../parts/icon.tsx';
import { memberLabel } from '../parts/labels.ts';
import { Words } from '../parts/text.tsx';
import { withoutCommands } from '../state/advice.ts';

export function NewsRow({ news }: { news: RoomNews }): VNode {
  const { room, room_title, unread, from, text } = news;
  return (
    <a class="card room-row news" href={from ? `#room/${room}/messages` : `#room/${room}`}>
      <div>
        <p class="eyebrow">
          <b>{from ? `From ${from === 'lead' ? 'the lead' : memberLabel(from)}` : 'Needs you'}</b>
          <span>{room_title}</span>
          {unread > 1 && <time>{unread} unread</time>}
        </p>
        <p>
          <Words text={from === 'rooms' ? withoutCommands(text) : text} />
        </p>
      </div>
      <Icon name="next" />
    </a>
  );
}
