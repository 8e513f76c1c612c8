// A card's buttons and its text box.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { rulesCaption } from '../../../src/room/activity.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { DraftBox, SendButton } from '../parts/draft-box.tsx';
import { Icon } from '../parts/icon.tsx';
import { Command, visible, Words } from '../parts/text.tsx';
import { useDraft } from '../state/drafts.ts';
import { inbox } from '../state/feed.ts';
import { blockTaps, setCardError, showLatest } from '../state/inbox-layout.ts';
import { type CardReply, queueReply } from '../state/outbox.ts';
import { cardKey, type Slot } from '../state/slots.ts';
import { useStore } from '../state/store.ts';
import { Questions } from './questions.tsx';

export type Stage = 'card' | 'ahead' | 'waiting';

type Props = { card: InboxCard; stage: Stage; staleness: Slot['staleness'] };
type OnReply = (reply: Omit<CardReply, 'text'>) => void;
type PartProps = { card: InboxCard; onReply: OnReply; isOff: boolean };

export function Answers({ card, stage, staleness }: Props): VNode {
  const key = cardKey(card);
  const access = useStore(inbox)?.access;
  const text = useDraft(key).trim();
  const needsSignIn = access === 'limited' && card.owner_only;
  const onReply: OnReply = (reply) => {
    blockTaps();
    setCardError(key);
    queueReply(card, { ...reply, text: text || undefined });
  };
  if (card.options.length === 0 && card.words === 'none' && !card.questions) {
    return (
      <div class="answers">
        <p class="hint">This one needs the agent's own terminal.</p>
        <Command text={`rooms attach ${card.room} ${card.member}`} />
      </div>
    );
  }
  const isOff = access === 'read' || staleness !== undefined;
  const Choices = card.questions ? Questions : Options;
  const stop = () => onReply({ verb: 'stop', label: 'Stop' });
  return (
    <div class="answers">
      {needsSignIn && (
        <p class="hint">
          Only the owner answers this one, so sign in first: open the link from{' '}
          <code>rooms serve --pair</code>.
        </p>
      )}
      <div class="options">
        <Choices card={card} onReply={onReply} isOff={isOff || needsSignIn} />
        {stage === 'ahead' && (
          <button type="button" class="option stop" disabled={isOff} onClick={stop}>
            Stop
          </button>
        )}
        {staleness && <ButtonCover slotKey={key} stage={stage} staleness={staleness} />}
      </div>
      {card.rules && (
        <p class="hint">
          {rulesCaption(card)} <code>{visible(card.rules.join(', '))}</code>
        </p>
      )}
      {access !== 'read' && !card.edited && <Writing card={card} onReply={onReply} isOff={isOff} />}
    </div>
  );
}

function Options({ card, onReply, isOff }: PartProps): VNode {
  const { options, pick, default_key } = card;
  const favoured = default_key ?? pick?.key;
  const areShort =
    options.length === 2 && !favoured && options.every(({ label }) => label.length < 15);
  return (
    <div class={areShort ? 'choices pair' : 'choices'}>
      {options.map(({ key, label }) => (
        <button
          key={key}
          type="button"
          class={key === favoured ? 'option picked' : 'option'}
          disabled={isOff}
          onClick={() => onReply({ verb: 'answer', choice: key, label })}
        >
          <span>
            <Words text={label} />
          </span>
          {key === favoured && (
            <small>
              {key === default_key ? 'The default' : "Team's pick"}
              {key === pick?.key && pick.reason && `: ${pick.reason}`}
            </small>
          )}
        </button>
      ))}
    </div>
  );
}

/** Lies over the buttons, so that the card keeps its size. */
function ButtonCover({
  slotKey,
  stage,
  staleness,
}: Omit<Props, 'card'> & { slotKey: string }): VNode {
  if (staleness === 'gone') return <p class="veil">Settled elsewhere</p>;
  return (
    <p class="veil">
      {stage === 'waiting' ? 'There is news on it' : 'This card has changed'}
      <button type="button" class="pill filled" onClick={() => showLatest(slotKey)}>
        Show
      </button>
    </p>
  );
}

const BOX_LABELS = {
  note: 'A note to go with your answer',
  question: 'Your question for the lead',
  answer: 'Your answer',
};

function Writing({ card, onReply, isOff }: PartProps): VNode {
  const key = cardKey(card);
  const text = useDraft(key).trim();
  const usual = card.free_text ? 'answer' : 'note';
  const [chosen, choose] = useState<keyof typeof BOX_LABELS>();
  const [hadDraft] = useState(text !== '');
  const mode = chosen ?? (card.free_text || hadDraft ? usual : undefined);
  const send = () =>
    onReply(
      mode === 'question'
        ? { verb: 'question', label: `You asked: ${text}` }
        : { verb: 'answer', choice: 'note', label: text },
    );
  return (
    <>
      {mode && (
        <div class="composer">
          <DraftBox draftKey={key} label={BOX_LABELS[mode]} takesFocus={chosen !== undefined} />
          {mode !== 'note' && <SendButton isOff={isOff || !text} send={send} />}
        </div>
      )}
      <div class="extras">
        {mode !== usual && card.words !== 'none' && (
          <button type="button" onClick={() => choose(usual)}>
            <Icon name="note" />
            {card.free_text ? 'Answer instead' : 'Add a note'}
          </button>
        )}
        {mode !== 'question' && !card.member && (
          <button type="button" onClick={() => choose('question')}>
            <Icon name="ask" />
            Ask a question
          </button>
        )}
      </div>
    </>
  );
}
