import { OPTION_KEYS } from '../../src/room/card-sections.ts';
import { CONFIRM_KEY, RESTORE_KEY } from '../../src/room/edit-row.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Entry } from '../entries/entry.ts';
import { documentOf } from '../present/card.ts';
import { recordDetail } from '../present/record.ts';
import { keyFor } from '../terminal/keymap.ts';
import { answerInWords, answerWithKey, mayAnswer } from './answering.ts';
import { bind, type Group, modeOf, type Scope } from './binding.ts';
import { attach } from './hand-over.ts';
import { call } from './perform.ts';
import { A_CARD } from './scopes.ts';

type Card = Entry<'card'>;

const ITS_OPTIONS: Scope<Card> = { ...A_CARD, name: "a card's options", modes: ['options'] };

const AN_ANSWER: Scope<true> = {
  name: 'an answer, for five seconds',
  modes: ['panes', 'options'],
  find: () => true,
};

const A_DOCUMENT: Scope<Card> = {
  ...A_CARD,
  name: 'a PRD or refinement card',
  find(app) {
    const entry = A_CARD.find(app);
    return entry && documentOf(entry) ? entry : undefined;
  },
};

const AN_EDIT: Scope<Card> = {
  ...A_CARD,
  name: 'an edit by hand',
  find(app) {
    const entry = A_CARD.find(app);
    return entry?.card.edited ? entry : undefined;
  },
};

const isReading = (app: Dashboard) => app.guard.isCardVisible.get() && modeOf(app) === 'panes';
const isPrompt = ({ card }: Card) => card.member !== undefined;
const whySettleFirst = ({ card }: Card) =>
  card.edited !== undefined && `Settle the edit first: ${keyFor(RESTORE_KEY)} restores ${card.id}.`;

export const cardKeys: Group = {
  title: 'Cards',
  bindings: [
    bind({
      keys: [...OPTION_KEYS],
      shownAs: 'a-e',
      label: 'Answer with that option',
      hint: (_, app) => isReading(app) && 'answer',
      isNextStep: true,
      hintKeys: ({ card }) => card.options.map(({ key }) => key).join(' '),
      on: A_CARD,
      keyOnly: true,
      unless: ({ card }) =>
        card.options.length === 0 && `${card.id} has no options. Press ${keyFor('Enter')}.`,
      run: answerWithKey,
    }),
    bind({
      keys: [CONFIRM_KEY, RESTORE_KEY],
      label: 'Confirm the edit, or restore the record',
      on: AN_EDIT,
      keyOnly: true,
      run: answerWithKey,
    }),
    bind({
      keys: ['u'],
      label: 'Undo the last answer',
      on: AN_ANSWER,
      unless: (_, { outbox }) =>
        outbox.held.get().length === 0 &&
        `Nothing to undo. To change an answer, tell the lead with ${keyFor('t')}.`,
      run({ outbox, nav, status, guard }) {
        const undone = outbox.undo();
        nav.option.set(undefined);
        if (undone) nav.reveal('Inbox', '', undone.key);
        guard.forgetKeys();
        status.say(`Undone: ${undone?.label}.`);
      },
    }),
    bind({
      keys: ['x'],
      label: 'Stop a call that is going ahead',
      hint: 'stop it',
      on: A_CARD,
      unless: ({ card, stage }) =>
        stage !== 'going_ahead' && stage !== 'paused' && `${card.id} is not going ahead by itself.`,
      async run(app, entry) {
        const { room, id } = entry.card;
        if (!mayAnswer(app, entry)) return;
        await call(app, `Stopping ${id}`, 'stopCall', { room, id });
        app.status.say(`${id} is stopped, and waits for your answer.`);
      },
    }),
    bind({
      keys: ['v'],
      label: 'Read the document',
      hint: 'read',
      isNextStep: true,
      on: A_DOCUMENT,
      run({ overlays }, entry) {
        const record = documentOf(entry);
        if (record) overlays.page((width) => recordDetail(entry.view, record, width));
      },
    }),
    bind({
      keys: ['n'],
      label: 'Answer with a note, or in your own words',
      hint: ({ card }, app) => isReading(app) && (card.options.length > 0 ? 'note' : 'answer'),
      on: A_CARD,
      unless: (entry) => whySettleFirst(entry) || whyNoWords(entry),
      run: answerInWords,
    }),
    bind({
      keys: ['i'],
      label: 'Ask a question instead of answering',
      hint: (_, app) => isReading(app) && 'ask',
      on: A_CARD,
      unless: (entry) =>
        whySettleFirst(entry) ||
        (isPrompt(entry) && `The agent waits for an answer. Press ${keyFor('t')} to write to it.`),
      run: askBack,
    }),
    bind({
      keys: ['Enter'],
      label: 'Choose among the options with the arrows',
      hint: (entry, { guard }) =>
        guard.isCardVisible.get() ? entry.card.options.length > 0 && 'choose' : 'open',
      on: {
        ...A_CARD,
        modes: ['panes'],
        find: (app) => (app.nav.pane.get() === 'rooms' ? undefined : A_CARD.find(app)),
      },
      keyOnly: true,
      run: open,
    }),
    bind({
      keys: ['Enter'],
      label: 'Answer with the highlighted option',
      hint: 'answer',
      on: ITS_OPTIONS,
      run: (app, entry) => mayAnswer(app, entry) && app.selectKeys.press('choose'),
    }),
    bind({
      keys: [':withdraw'],
      label: 'Withdraw the card',
      on: A_CARD,
      unless: (entry) =>
        whySettleFirst(entry) ||
        (isPrompt(entry) && 'A prompt cannot be withdrawn. Deny it instead.'),
      run: (app, { card: { room, id } }) =>
        app.overlays.form({
          title: `Withdraw ${id} in ${room}`,
          verb: 'withdraw',
          docked: true,
          fields: [{ name: 'reason', label: 'Why', required: true }],
          async submit({ reason }) {
            await call(app, `Withdrawing ${id}`, 'withdrawCard', { room, id, reason });
            app.status.say(`${id} is withdrawn.`);
          },
        }),
    }),
  ],
};

function whyNoWords({ card }: Card): string | false {
  if (card.words !== 'none' || card.questions) return false;
  if (card.options.length === 0) return `Press ${keyFor('Enter')} to attach, and answer there.`;
  return `${card.id} takes no words. Choose an option, or press ${keyFor('i')} to ask about it.`;
}

function open(app: Dashboard, entry: Card): unknown {
  const { room, member, options, free_text, questions, pick } = entry.card;
  if (options.length > 0) {
    app.nav.pane.set('detail');
    return app.nav.option.set((options.find(({ key }) => key === pick?.key) ?? options[0])?.key);
  }
  if (!app.guard.isShown(entry)) return app.nav.pane.set('detail');
  return member && !free_text && !questions
    ? attach(app, { room, member })
    : answerInWords(app, entry);
}

function askBack(app: Dashboard, { card: { room, id } }: Card): void {
  app.nav.option.set(undefined);
  app.overlays.form({
    title: `Ask the lead about ${id} in ${room}`,
    verb: 'ask',
    docked: true,
    fields: [
      {
        name: 'text',
        label: '',
        rows: 2,
        required: true,
        hint: 'The card comes back with the reply',
      },
    ],
    async submit({ text }) {
      const { receipt_id } = await call(app, `Asking about ${id}`, 'askBack', { room, id, text });
      app.receipt.follow(receipt_id, `Asked about ${id}`);
      app.nav.show('Inbox');
      app.nav.list.reset();
    },
  });
}
