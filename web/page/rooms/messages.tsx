import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RoomReply, ShownMessage } from '../../api/shapes.ts';
import { OutgoingRow } from '../inbox/outgoing-row.tsx';
import { Composer } from '../parts/composer.tsx';
import { DELIVERY_LABELS, memberLabel } from '../parts/labels.ts';
import { Blank } from '../parts/screen.tsx';
import { Words } from '../parts/text.tsx';
import { withoutCommands } from '../state/advice.ts';
import { post } from '../state/api.ts';
import { draftKeyOf } from '../state/draft-keys.ts';
import { useMayWrite } from '../state/hooks.ts';
import { type Outgoing, outbox, queueReply } from '../state/outbox.ts';
import { useStore } from '../state/store.ts';

export function Messages({ room }: { room: RoomReply }): VNode {
  const { room: name, threads, unread } = room;
  const mayWrite = useMayWrite();
  const lastId = Math.max(
    0,
    ...threads.map(({ message, replies }) => (replies.at(-1) ?? message).id),
  );
  const pending = useStore(outbox).filter((outgoing) => isOnItsWay(outgoing, name, lastId));
  useEffect(() => {
    // If this fails they stay unread, and the next reading of the room tries again.
    if (unread > 0 && mayWrite && !document.hidden)
      post(`rooms/${name}/read`, { up_to: lastId }).catch(() => {});
  }, [room]);
  return (
    <>
      <main class="chat">
        <div class="list" role="log">
          {threads.length + pending.length === 0 && (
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
          {pending.map((outgoing) => (
            <OutgoingRow key={outgoing.id} outgoing={outgoing} />
          ))}
        </div>
      </main>
      {mayWrite && <MessageBox room={room} />}
    </>
  );
}

/** A message that was just accepted is shown as on its way until the log that was read has it. */
function isOnItsWay(
  { verb, card, repliedAt, receiptId }: Outgoing,
  room: string,
  lastId: number,
): boolean {
  if (verb !== 'message' || card.room !== room) return false;
  return !repliedAt || Number(receiptId?.split('.').at(-1)) > lastId;
}

/** Rooms tells the lead which command to run, in its own notes and after the owner's question. */
function wordsOf({ from, kind, about, event, text }: ShownMessage): string {
  if (from === 'rooms' || event === 'resumed' || event === 'reopened') return withoutCommands(text);
  const isOnCard = from === 'owner' && kind === 'question' && about && !event;
  return isOnCard ? text.replace(/\n.*\brooms .*$/, '') : text;
}

function Bubble({ message, isReply }: { message: ShownMessage; isReply?: boolean }): VNode {
  const { from, to, kind, at, delivery, unheard } = message;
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
        <Words text={wordsOf(message)} />
      </p>
      <small>
        {timeOf(at)}
        {delivery && ` · ${DELIVERY_LABELS[delivery]}`}
        {unheard && `; ${unheard}`}
      </small>
    </div>
  );
}

function MessageBox({ room: { room, title, leadless } }: { room: RoomReply }): VNode {
  const box = { room, id: 'lead', title: `A message to ${title}` };
  function send(text: string) {
    queueReply(box, { verb: 'message', label: text, text });
    document.querySelector('.chat')?.scrollTo({ top: 0 });
  }
  const label = leadless ? 'Message the worker' : 'Message the lead';
  return (
    <div class="dock">
      <Composer draftKey={draftKeyOf(box, 'message')} label={label} send={send} />
    </div>
  );
}

function timeOf(at: string): string {
  const time = new Date(at);
  const isToday = time.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ month: 'short', day: 'numeric' } as const);
  return time.toLocaleString([], { ...day, hour: 'numeric', minute: '2-digit' });
}
