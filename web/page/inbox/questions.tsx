// An agent's several questions, or its multiple choice: choose for each, then send them together.
// The choices are drafts, so they outlast Undo and a reload.
import type { VNode } from 'preact';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { asOwnWords, type Question } from '../../../src/room/questions.ts';
import { Composer } from '../parts/composer.tsx';
import { visible, Words } from '../parts/text.tsx';
import { keysOfQuestion } from '../state/draft-keys.ts';
import { excessOf, setDraft, useDrafts } from '../state/drafts.ts';
import type { Reply } from '../state/outbox.ts';

type Props = { card: InboxCard; onReply(reply: Reply): void; isOff: boolean };

/** `letters` are those of the chosen options, and `words` the owner's own. */
type Field = { question: Question; lettersKey: string; wordsKey: string };
type FilledField = Field & { letters: string; words: string };

export function Questions({ card, onReply, isOff }: Props): VNode {
  const fields = useFilled(card);
  const answers = fields.map((field) =>
    field.words ? asOwnWords(inWords(field)) : [...field.letters].join(),
  );
  const isReady = answers.every(Boolean) && excessOf(answers.join('')) === 0;
  const label = fields.map(inWords).join('; ');
  const send = () => onReply({ verb: 'answer', choice: 'note', answers, label });
  return (
    <div class="choices">
      {fields.map((field) => (
        <QuestionField key={field.lettersKey} {...field} />
      ))}
      <button
        type="button"
        class="option picked submit"
        disabled={isOff || !isReady}
        onClick={send}
      >
        Send
      </button>
    </div>
  );
}

function useFilled(card: InboxCard): FilledField[] {
  const fields = (card.questions ?? []).map(
    (question, index): Field => ({ question, ...keysOfQuestion(card, index) }),
  );
  const letters = useDrafts(fields.map(({ lettersKey }) => lettersKey));
  const words = useDrafts(fields.map(({ wordsKey }) => wordsKey));
  return fields.map((field, index) => ({
    ...field,
    letters: letters[index] ?? '',
    words: words[index]?.trim() ?? '',
  }));
}

function inWords({ question, letters, words }: FilledField): string {
  const chosen = question.options.filter(({ key }) => letters.includes(key));
  return [...chosen.map(({ label }) => label), words].filter(Boolean).join(', ');
}

function QuestionField({ question, letters, lettersKey, wordsKey }: FilledField): VNode {
  const { multiple, header, options } = question;
  // A second tap clears a single choice too, which leaves the owner's own words alone.
  function toggle(key: string) {
    const others = multiple ? letters.replace(key, '') : '';
    setDraft(lettersKey, letters.includes(key) ? others : others + key);
  }
  return (
    <fieldset class="asked">
      <legend>
        <Words text={question.question} />
        {multiple && <small>Choose any</small>}
      </legend>
      {options.map(({ key, label, description }) => (
        <label key={key} class="option">
          <input
            type={multiple ? 'checkbox' : 'radio'}
            name={lettersKey}
            checked={letters.includes(key)}
            onClick={() => toggle(key)}
          />
          <span>
            {visible(label)}
            {description && <small>{visible(description)}</small>}
          </span>
        </label>
      ))}
      <Composer draftKey={wordsKey} label={`Your own words for ${header}`} />
    </fieldset>
  );
}
