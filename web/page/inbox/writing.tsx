// A card's text boxes: one for an answer, and one for a question.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { Composer } from '../parts/composer.tsx';
import { Icon } from '../parts/icon.tsx';
import { draftKeyOf } from '../state/draft-keys.ts';
import { useDraft } from '../state/drafts.ts';
import type { Reply } from '../state/outbox.ts';

type Props = { card: InboxCard; onReply(reply: Reply): void; isOff: boolean };

export function Writing({ card, onReply, isOff }: Props): VNode {
  const [answerKey, questionKey] = [draftKeyOf(card, 'answer'), draftKeyOf(card, 'question')];
  const [answer, question] = [useDraft(answerKey), useDraft(questionKey)];
  const [opened, open] = useState<'answer' | 'question'>();
  const showsQuestion = opened === 'question' || question !== '';
  const showsAnswer = opened === 'answer' || answer !== '' || (card.free_text && !showsQuestion);
  const sendAnswer = (text: string) =>
    onReply({ verb: 'answer', choice: 'note', label: text, text });
  return (
    <>
      {showsAnswer && (
        <Composer
          draftKey={answerKey}
          label={card.free_text ? 'Your answer' : 'A note to go with your answer'}
          takesFocus={opened === 'answer'}
          onFocus={() => open('answer')}
          send={card.free_text ? sendAnswer : undefined}
          isOff={isOff}
        />
      )}
      {showsQuestion && (
        <Composer
          draftKey={questionKey}
          label="Your question for the lead"
          takesFocus={opened === 'question'}
          onFocus={() => open('question')}
          send={(text) => onReply({ verb: 'question', label: `You asked: ${text}`, text })}
          isOff={isOff}
        />
      )}
      <div class="extras">
        {!showsAnswer && card.words !== 'none' && (
          <button type="button" onClick={() => open('answer')}>
            <Icon name="note" />
            {card.free_text ? 'Answer instead' : 'Add a note'}
          </button>
        )}
        {!showsQuestion && !card.member && (
          <button type="button" onClick={() => open('question')}>
            <Icon name="ask" />
            Ask a question
          </button>
        )}
      </div>
    </>
  );
}
