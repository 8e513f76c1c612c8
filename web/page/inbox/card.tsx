import type { VNode } from 'preact';
import { MINUTE, span } from '../../../src/base/time.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { Icon } from '../parts/icon.tsx';
import { memberLabel } from '../parts/labels.ts';
import { Words } from '../parts/text.tsx';
import { useClock } from '../state/hooks.ts';
import { cardErrors } from '../state/inbox-layout.ts';
import { cardKey, type Slot } from '../state/slots.ts';
import { useStore } from '../state/store.ts';
import { Answers, type Stage } from './answers.tsx';
import { CardBody } from './card-body.tsx';

type Props = { card: InboxCard; stage: Stage; staleness: Slot['staleness'] };

export function Card({ card, stage, staleness }: Props): VNode {
  const key = cardKey(card);
  const trouble = useStore(cardErrors)[key];
  return (
    <article
      id={key}
      class={`card ${card.kind} ${staleness ?? ''}`}
      aria-label={card.title}
      tabIndex={-1}
    >
      <p class="eyebrow">
        <b class={`stage-${stage}`}>{stage === 'card' ? card.label : stageLabel(card, stage)}</b>
        <span>
          {card.id} · {card.room_title}
        </span>
        {stage === 'card' && (
          <time>{card.waiting_min ? span(card.waiting_min * MINUTE) : 'now'}</time>
        )}
      </p>
      <h2>
        {card.member ? `${memberLabel(card.member)} ${card.title}` : <Words text={card.title} />}
      </h2>
      <Marks card={card} />
      {trouble && (
        <p class="trouble" role="alert">
          {trouble}
        </p>
      )}
      <CardBody card={card} />
      <Answers card={card} stage={stage} staleness={staleness} />
    </article>
  );
}

function stageLabel({ due_at = '' }: InboxCard, stage: Stage): VNode | string {
  return stage === 'ahead' ? <Countdown due={Date.parse(due_at)} /> : 'With the lead';
}

function Countdown({ due }: { due: number }): VNode {
  const left = due - useClock(1000);
  const minutesAndSeconds = () => new Date(left).toISOString().slice(15, 19);
  if (left <= 0) return <>Going ahead now</>;
  return (
    <span role="timer">Goes ahead in {left < 10 * MINUTE ? minutesAndSeconds() : span(left)}</span>
  );
}

function Marks({ card: { holds, hard_to_undo, urgent } }: { card: InboxCard }): VNode | null {
  if (holds.length === 0 && !hard_to_undo && !urgent) return null;
  const held = holds.length > 3 ? `${holds.length} items` : holds.join(', ');
  return (
    <p class="marks">
      {urgent && (
        <span class="mark urgent">
          {/^(?:yes|true)$/i.test(urgent) ? 'Urgent' : `Urgent: ${urgent}`}
        </span>
      )}
      {hard_to_undo && (
        <span class="mark caution">
          <Icon name="warning" />
          Hard to undo
        </span>
      )}
      {held && <span class="mark">Holds up {held}</span>}
    </p>
  );
}
