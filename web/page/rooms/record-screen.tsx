import type { VNode } from 'preact';
import type { DocumentReply, RoomReply } from '../../api/shapes.ts';
import { Header, Waiting } from '../parts/screen.tsx';
import { Prose } from '../parts/text.tsx';
import { useLive } from '../state/hooks.ts';
import { ItemStanding } from './overview.tsx';

export function RecordScreen({ room, id }: { room: string; id: string }): VNode {
  const { reply, trouble } = useLive<DocumentReply>(`cards/${room}/${id}/document`);
  const parent = useLive<RoomReply>(`rooms/${room}`).reply;
  const item = parent?.items.find((candidate) => candidate.id === id);
  return (
    <>
      <Header title={id} summary={parent?.title ?? room} back={`#room/${room}`} />
      <main class="list">
        {reply ? (
          <article class="card">
            {item && (
              <p class="item-standing">
                <ItemStanding item={item} />
              </p>
            )}
            <h2>{reply.title}</h2>
            <Prose markup={reply.body} />
          </article>
        ) : (
          <Waiting trouble={trouble} />
        )}
      </main>
    </>
  );
}
