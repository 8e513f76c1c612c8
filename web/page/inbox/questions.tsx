// An agent's several questions, or its multiple choice: choose for each, then send them together.
import type { VNode } from 'preact';
import type { InboxCard } from '../../../src/room/inbox.ts';
import type { Question } from '../../../src/room/questions.ts';
import { Words } from '../parts/text.tsx';
import type { Reply } from '../state/outbox.ts';
import { cardKey } from '../state/slots.ts';
import { Store, useStore } from '../state/store.ts';

type Choice = { keys: string[]; words: string };
type Props = { card: InboxCard; onReply(reply: Reply): void; isOff: boolean };
type FieldProps = { question: Question; choice: Choice; onChange(choice: Choice): void };

/** By card and question. It is kept outside the card, so that Undo brings the choices back. */
const choices = new Store<Record<string, Choice>>({});

export function Questions({ card, onReply, isOff }: Props): VNode {
  const made = useStore(choices);
  const fields = (card.questions ?? []).map((question, index): FieldProps => {
    const key = `${cardKey(card)}/${index}`;
    const onChange = (choice: Choice) => {
      choices.value = { ...choices.value, [key]: choice };
    };
    return { question, choice: made[key] ?? { keys: [], words: '' }, onChange };
  });
  const spelled = fields.map(inWords);
  const answers = fields.map((field) =>
    field.choice.words.trim() ? inWords(field) : field.choice.keys.join(),
  );
  const send = () =>
    onReply({ verb: 'answer', choice: 'note', answers, label: spelled.join('; ') });
  return (
    <div class="choices">
      {fields.map((field, index) => (
        <QuestionField key={index} {...field} />
      ))}
      <button
        type="button"
        class="option picked submit"
        disabled={isOff || !answers.every(Boolean)}
        onClick={send}
      >
        Send
      </button>
    </div>
  );
}

function inWords({ question, choice }: FieldProps): string {
  const chosen = question.options.filter(({ key }) => choice.keys.includes(key));
  return [...chosen.map(({ label }) => label), choice.words.trim()].filter(Boolean).join(', ');
}

function QuestionField({ question, choice, onChange }: FieldProps): VNode {
  const { keys, words } = choice;
  function toggle(key: string) {
    const others = question.multiple ? keys.filter((other) => other !== key) : [];
    onChange({ words, keys: keys.includes(key) ? others : [...others, key] });
  }
  return (
    <fieldset class="question">
      <legend>
        <Words text={question.question} />
        {question.multiple && <small>Choose any</small>}
      </legend>
      {question.options.map(({ key, label }) => (
        <button
          key={key}
          type="button"
          class={keys.includes(key) ? 'option picked' : 'option'}
          aria-pressed={keys.includes(key)}
          onClick={() => toggle(key)}
        >
          {label}
        </button>
      ))}
      <div class="composer">
        <textarea
          rows={1}
          aria-label={`Your own words for ${question.header}`}
          placeholder="Your own words"
          value={words}
          onInput={({ currentTarget }) => onChange({ keys, words: currentTarget.value })}
        />
      </div>
    </fieldset>
  );
}
