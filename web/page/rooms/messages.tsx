import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { RoomReply, ShownMessage } from '../../api/shapes.ts';
import { DraftBox, SendButton } from '../parts/draft-box.tsx';
import { DELIVERY_LABELS, memberLabel } from '../parts/labels.ts';
import { Blank } from '../parts/screen.tsx';
import { Words } from '../parts/text.tsx';
import { randomId } from '../state/api.ts';
import { setDraft, useDraft } from '../state/drafts.ts';
import { useAction, useMayWrite } from '../state/hooks.ts';

export function Messages({ room: { room: name, threads } }: { room: RoomReply }): VNode {
  const mayWrite = useMayWrite();
  return (
    <>
      <main class="chat">
        <div class="list" role="log">
          {threads.length === 0 && (
            <Blank icon="ask" title="No messages yet">
              What the team says shows up here.
            </Blank>
          )}
          {threads.map(({ message, replies }) => (
            <div key={message.id} class="thread">
              <Bubble message={message} />
              {replies.map((reply) => (
                <Bubble key={reply.id} message={reply} isReply />
              ))}
            </div>
          ))}
        </div>
      </main>
      {mayWrite && <MessageBox room={name} />}
    </>
  );
}

function Bubble({ message, isReply }: { message: ShownMessage; isReply?: boolean }): VNode {
  const { from, to, kind, text, at, delivery } = message;
  const nameOf = (member: string) => (member === 'owner' ? 'you' : memberLabel(member));
  if (kind === 'join' || kind === 'leave') {
    return (
      <p class="presence">
        {nameOf(from)} {kind === 'join' ? 'joined' : 'left'} · {timeOf(at)}
      </p>
    );
  }
  return (
    <div class={`bubble ${from === 'owner' ? 'mine' : ''} ${isReply ? 'reply' : ''}`}>
      <small>
        <b>{nameOf(from)}</b>
        {to !== 'all' && ` → ${nameOf(to)}`}
        {kind !== 'status' && <span class={`kind ${kind}`}>{kind}</span>}
      </small>
      <p>
        <Words text={text} />
      </p>
      <small>
        {timeOf(at)}
        {delivery && ` · ${DELIVERY_LABELS[delivery]}`}
      </small>
    </div>
  );
}

function MessageBox({ room }: { room: string }): VNode {
  const draftKey = `${room}/lead`;
  const text = useDraft(draftKey).trim();
  const [isBusy, act] = useAction();
  // The same words sent again after a failure are the same message.
  const clientId = useMemo(randomId, [text]);
  async function send() {
    if (await act(`rooms/${room}/messages`, { text, client_id: clientId })) setDraft(draftKey, '');
    document.querySelector('.chat')?.scrollTo({ top: 0 });
  }
  return (
    <div class="composer dock">
      <DraftBox draftKey={draftKey} label="Message the lead" />
      <SendButton isOff={isBusy || !text} send={send} />
    </div>
  );
}

function timeOf(at: string): string {
  const time = new Date(at);
  const isToday = time.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ month: 'short', day: 'numeric' } as const);
  return time.toLocaleString([], { ...day, hour: 'numeric', minute: '2-digit' });
}
