// A card's buttons.
import type { VNode } from 'preact';
import { type CardStage, optionNote } from '../../../src/describe/card.ts';
import { rulesCaption } from '../../../src/room/activity.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { visible, Words } from '../parts/text.tsx';
import { draftKeyOf } from '../state/draft-keys.ts';
import { excessOf, useDraft } from '../state/drafts.ts';
import { inbox } from '../state/feed.ts';
import { blockTaps, showLatest } from '../state/inbox-layout.ts';
import { queueReply, type Reply } from '../state/outbox.ts';
import { cardKey, type Slot } from '../state/slots.ts';
import { useStore } from '../state/store.ts';
import { Questions } from './questions.tsx';
import { Writing } from './writing.tsx';

type Props = { card: InboxCard; stage: CardStage; staleness: Slot['staleness'] };
type PartProps = { card: InboxCard; onReply(reply: Reply): void; isOff: boolean };

export function Answers({ card, stage, staleness }: Props): VNode {
  const access = useStore(inbox)?.access;
  const note = useDraft(draftKeyOf(card, 'answer'));
  const needsSignIn = access === 'limited' && card.owner_only;
  function onReply(reply: Reply) {
    blockTaps();
    queueReply(card, { text: note.trim() || undefined, ...reply });
  }
  if (card.options.length === 0 && card.words === 'none' && !card.questions) {
    return (
      <div class="answers">
        <p class="hint">The agent takes this answer only on its own screen.</p>
        <a class="pill" href={`#room/${card.room}/sessions`}>
          Look, or interrupt it
        </a>
      </div>
    );
  }
  const isOff = access === 'read' || staleness !== undefined;
  const cannotChoose = isOff || excessOf(note) > 0;
  const Choices = card.questions ? Questions : Options;
  const stop = () => onReply({ verb: 'stop', label: 'Stop' });
  return (
    <div class="answers">
      {needsSignIn && (
        <p class="hint">
          Only the owner answers this one, so sign in first with a pairing link from the dashboard.
        </p>
      )}
      <div class="options">
        <Choices card={card} onReply={onReply} isOff={cannotChoose || needsSignIn} />
        {(stage === 'going_ahead' || stage === 'paused') && (
          <button type="button" class="option stop" disabled={cannotChoose} onClick={stop}>
            Stop
          </button>
        )}
        {staleness && <ButtonCover slotKey={cardKey(card)} stage={stage} staleness={staleness} />}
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
          {optionNote(card, key) && <small>{optionNote(card, key)}</small>}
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
      {stage === 'asked' ? 'There is news on it' : 'This card has changed'}
      <button type="button" class="pill filled" onClick={() => showLatest(slotKey)}>
        Show
      </button>
    </p>
  );
}
