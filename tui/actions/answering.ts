// From a key to a recorded answer: the guard, the undo window, and then the receipt.

import { explain, refuse } from '../../src/base/errors.ts';
import { listed, oneLine, shorten } from '../../src/base/text.ts';
import { spellAnswers } from '../../src/room/questions.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Entry } from '../entries/entry.ts';
import type { Form } from '../overlays/form.ts';
import { keyFor } from '../terminal/keymap.ts';
import { call } from './perform.ts';

type Answer = { choice: string; note?: string; answers?: string[] };

const OWN_WORDS = 'note';

/** True when this key may answer. Otherwise the screen now says why not. */
export function mayAnswer({ guard, nav, status }: Dashboard, entry: Entry<'card'>): boolean {
  const isShown = guard.isShown(entry);
  if (!isShown) {
    nav.pane.set('detail');
    guard.awaitQuiet();
  }
  const refusal = isShown ? guard.refusal() : `Read ${entry.card.id} first, then press again.`;
  if (refusal) status.say(refusal, 'hint');
  return !refusal;
}

export function answerWithKey(app: Dashboard, entry: Entry<'card'>, key: string): void {
  const { id, options } = entry.card;
  if (!mayAnswer(app, entry)) return;
  const keys = options.map((option) => option.key);
  if (keys.includes(key)) answer(app, entry, { choice: key });
  else {
    const offered = listed(
      keys.map((each) => keyFor(each)),
      'or',
    );
    app.status.say(`${id} has no option ${keyFor(key)}. Choose ${offered}.`, 'hint');
  }
}

export function answerInWords(app: Dashboard, entry: Entry<'card'>): void {
  if (entry.card.questions) answerQuestions(app, entry);
  else answerWithNote(app, entry);
}

function answerWithNote(app: Dashboard, entry: Entry<'card'>): void {
  const { room, id, options, words, version } = entry.card;
  const choices = [
    words === 'answer'
      ? { value: OWN_WORDS, label: 'these words alone' }
      : { value: '', label: 'choose…' },
    ...options.map(({ key, label }) => ({ value: key, label: `${key}  ${label}` })),
  ];
  const choiceField = {
    name: 'choice',
    label: 'With',
    choices,
    required: true,
    initial: app.nav.option.get(),
  } as const;
  app.nav.option.set(undefined);
  app.nav.pane.set('detail');
  app.overlays.form({
    title: `Answer ${id} in ${room}`,
    verb: 'answer',
    docked: true,
    fields: [
      { name: 'note', label: options.length > 0 ? 'Note' : '', rows: 2, required: true },
      ...(options.length > 0 ? [choiceField] : []),
    ],
    submit({ note, choice = OWN_WORDS }) {
      const current = app.nav.lists.Inbox.selected;
      if (
        current?.key !== entry.key ||
        current.kind !== 'card' ||
        current.card.version !== version
      ) {
        refuse(
          `${id} changed while you wrote. Press ${keyFor('Esc', true)} and read it; your text is kept.`,
        );
      }
      answer(app, entry, { choice, note }, app.overlays.current.get() as Form);
    },
  });
}

/** One field for each of an agent's questions. */
function answerQuestions(app: Dashboard, entry: Entry<'card'>): void {
  const { room, id, questions = [] } = entry.card;
  app.nav.pane.set('detail');
  app.overlays.form({
    title: `Answer ${id} in ${room}`,
    verb: 'answer',
    docked: true,
    fields: questions.map(({ header, multiple, options }, index) => {
      const letters = options.map(({ key, label }) => `${key} ${label}`).join(', ');
      const hint = `${multiple ? 'Any' : 'One'} of ${letters}, or your own words`;
      return {
        name: String(index),
        label: shorten(header, 12),
        hint: oneLine(hint),
        required: true,
      };
    }),
    submit(values) {
      const answers = Object.values(values);
      // A wrong letter is refused here, while the form is still open.
      spellAnswers(questions, answers);
      answer(app, entry, { choice: OWN_WORDS, answers }, app.overlays.current.get() as Form);
    },
  });
}

/** @param form Where its note was written, to keep if the answer does not go through. */
export function answer(app: Dashboard, entry: Entry<'card'>, given: Answer, form?: Form): void {
  const { room, id, version } = entry.card;
  const label = given.choice === OWN_WORDS ? `${id} answered` : `${id} answered ${given.choice}`;
  const keepNote = () => form && app.overlays.keepDraft(form);
  const send = async () => {
    try {
      const outcome = await call(app, label, 'answerCard', {
        room,
        id,
        ...given,
        ifMatch: version,
      });
      if (outcome.already) refuse(`It was answered already: ${outcome.choice}, by ${outcome.by}.`);
      if (outcome.effect) app.status.say(`${label}. ${outcome.effect}`);
      if (entry.card.member) app.status.say(`${label}. ${entry.card.member} carries on.`);
      else app.receipt.follow(outcome.receipt_id, label);
    } catch (error) {
      if (form) app.overlays.keepRefused(form);
      const written = form ? ` You wrote: ${shorten(form.words, 200)}` : '';
      app.status.say(`Your answer to ${id} was not taken. ${explain(error)}${written}`, 'error');
    }
  };
  // A call that is going ahead could come due inside the undo window.
  const outgoing = { key: entry.key, label, send, onUndo: keepNote };
  if (entry.stage === 'going_ahead') app.outbox.sendNow(outgoing);
  else app.outbox.hold(outgoing);
  app.nav.settleInbox();
  app.nav.option.set(undefined);
  app.nav.pane.set('list');
  app.guard.awaitQuiet();
}
