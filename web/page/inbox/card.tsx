import type { VNode } from 'preact';
import { MINUTE, span } from '../../../src/base/time.ts';
import {
  type CardStage,
  cardTitle,
  describeCard,
  isHardToUndo,
} from '../../../src/describe/card.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { Icon } from '../parts/icon.tsx';
import { Words } from '../parts/text.tsx';
import { serverTime } from '../state/feed.ts';
import { useClock } from '../state/hooks.ts';
import { cardKey, type Slot } from '../state/slots.ts';
import { Answers } from './answers.tsx';
import { CardBody } from './card-body.tsx';

type Props = { card: InboxCard; stage: CardStage; staleness: Slot['staleness'] };

export function Card({ card, stage, staleness }: Props): VNode {
  const { text, hasMarkup } = cardTitle(card);
  const { stakes } = describeCard(card, stage, serverTime());
  return (
    <article
      id={cardKey(card)}
      class={`card ${card.kind} ${staleness ?? ''}`}
      aria-label={card.title}
      tabIndex={-1}
    >
      <Eyebrow card={card} stage={stage} />
      <h2>{hasMarkup ? <Words text={text} /> : text}</h2>
      <p class="marks">
        {isHardToUndo(card) && (
          <span class="mark caution">
            <Icon name="warning" />
            Hard to undo
          </span>
        )}
        {stakes.map(({ text, tone }) => (
          <span key={text} class={tone === 'bad' ? 'mark urgent' : 'mark'}>
            {text.replace(/\.$/, '')}
          </span>
        ))}
      </p>
      <CardBody card={card} />
      <Answers card={card} stage={stage} staleness={staleness} />
    </article>
  );
}

/** One line whatever it says, so that a countdown or a pause moves no button. */
function Eyebrow({ card, stage }: Omit<Props, 'staleness'>): VNode {
  const { outlook } = describeCard(card, stage, useClock(stage === 'going_ahead' ? 1000 : MINUTE));
  return (
    <p class="eyebrow">
      <b class={outlook && `tone-${outlook.tone}`}>{outlook?.text ?? card.label}</b>
      <span>
        {card.id} · {card.room_title}
      </span>
      {stage === 'open' && (
        <time>{card.waiting_min ? span(card.waiting_min * MINUTE) : 'now'}</time>
      )}
    </p>
  );
}
