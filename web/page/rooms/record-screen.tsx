import type { VNode } from 'preact';
import type { DocumentReply } from '../../api/shapes.ts';
import { Header, Waiting } from '../parts/screen.tsx';
import { Prose } from '../parts/text.tsx';
import { useLive } from '../state/hooks.ts';

export function RecordScreen({ room, id }: { room: string; id: string }): VNode {
  const { reply, trouble } = useLive<DocumentReply>(`cards/${room}/${id}/document`);
  return (
    <>
      <Header title={id} summary={room} back={`#room/${room}`} />
      <main class="list">
        {reply ? (
          <article class="card">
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
