// The keys of forms, pickers, menus and the pager.
import type { Dashboard } from '../dashboard.ts';
import type { MenuItem } from '../overlays/overlays.ts';
import { attempt, bind, type Group, type Scope } from './binding.ts';
import { moveBindings } from './moving.ts';
import { ANYWHERE, inOverlay } from './scopes.ts';

const A_SELECT: Scope<true> = {
  ...ANYWHERE,
  name: 'a menu, or options',
  modes: ['menu', 'options'],
};
const A_MENU = { ...inOverlay('menu'), name: 'a menu' };
const A_PICKER = { ...inOverlay('picker'), name: 'search, or the palette' };
const SIDEWAYS_STEP = 16;

const close = ({ overlays }: Dashboard) => overlays.close();

export function choose(app: Dashboard, choice: Pick<MenuItem, 'run'> | undefined): void {
  if (!choice) return;
  app.overlays.close();
  app.guard.awaitQuiet();
  void attempt(app, () => choice.run?.());
}

export const formKeys: Group = {
  title: 'In a form',
  bindings: [
    bind({
      keys: ['Enter'],
      label: 'Send it, or go to the next field that needs text',
      hint: ({ spec }) => spec.verb,
      on: inOverlay('form'),
      async run({ overlays, guard }, form) {
        if (!(await form.submit())) return;
        overlays.finish(form);
        guard.awaitQuiet();
      },
    }),
    bind({
      keys: ['Tab', '↓', 'Shift+Tab', '↑'],
      shownAs: 'Tab ↓ ↑',
      label: 'Next, previous field',
      hint: ({ spec }) => spec.fields.length > 1 && 'next field',
      on: inOverlay('form'),
      run: (_, form, key) => form.moveFocus(key === 'Tab' || key === '↓' ? 1 : -1),
    }),
    bind({
      keys: ['Ctrl+J', 'Alt+Enter'],
      label: 'New line',
      hint: ({ field }) => Boolean(field.rows) && 'new line',
      on: inOverlay('form'),
      run: (_, form) => form.insert('\n'),
    }),
    bind({
      keys: ['→', '←'],
      label: 'Move the cursor, or change a choice',
      hintKeys: () => '←→',
      hint: (form) => (form.choicesOf(form.field) ?? []).length > 1 && 'change',
      on: inOverlay('form'),
      run: (_, form, key) => form.press(key),
    }),
    bind({
      keys: ['PgDn', 'Ctrl+D', 'PgUp'],
      shownAs: 'PgDn PgUp',
      label: 'Scroll the card behind it',
      on: inOverlay('form'),
      run: ({ nav }, _, key) => nav.detail.moveBy(key === 'PgUp' ? -4 : 4),
    }),
    bind({
      keys: ['Esc'],
      label: 'Close it, keeping the text for next time',
      hint: 'cancel',
      on: inOverlay('form'),
      run: close,
    }),
  ],
};

export const listKeys: Group = {
  title: 'In a list of choices',
  bindings: [
    bind({
      keys: ['↓', '↑', 'Ctrl+N', 'Ctrl+P', 'Tab', 'Shift+Tab'],
      shownAs: '↓ ↑ Ctrl+N Ctrl+P',
      hintKeys: () => '↓↑',
      label: 'Down, up',
      hint: 'move',
      on: A_PICKER,
      run: (_, picker, key) => picker.moveBy(['↓', 'Ctrl+N', 'Tab'].includes(key) ? 1 : -1),
    }),
    bind({
      keys: ['Enter'],
      label: 'Choose',
      hint: 'choose',
      on: A_PICKER,
      run: (app, picker) => choose(app, picker.choice),
    }),
    bind({
      keys: ['↓', '↑', 'j', 'k'],
      shownAs: '↓ ↑ j k',
      hintKeys: () => '↓↑',
      label: 'Down, up',
      hint: 'move',
      on: A_SELECT,
      isViewOnly: true,
      run: ({ selectKeys }, _, key) => selectKeys.press(key === 'j' || key === '↓' ? 'down' : 'up'),
    }),
    bind({
      keys: ['Enter'],
      label: 'Choose',
      hint: 'choose',
      on: A_MENU,
      run: ({ selectKeys }) => selectKeys.press('choose'),
    }),
    bind({
      keys: [...'afnsy'],
      shownAs: 'letter',
      label: 'Choose the one with that letter',
      on: A_MENU,
      run: (app, { items }, key) =>
        choose(
          app,
          items.find((item) => item.key === key),
        ),
    }),
    bind({
      keys: ['Esc'],
      label: 'Close it',
      hint: 'cancel',
      on: { ...ANYWHERE, modes: ['picker', 'menu'] },
      run: close,
    }),
  ],
};

export const pagerKeys: Group = {
  title: 'In a document',
  bindings: [
    ...moveBindings(['pager'], (app, by) => inOverlay('pager').find(app)?.scroll.moveBy(by)),
    bind({
      keys: ['l', '→', 'h', '←'],
      shownAs: '→ ← l h',
      label: 'Right, left, along long lines',
      on: inOverlay('pager'),
      isViewOnly: true,
      run: (_, { sideways }, key) =>
        sideways.set(
          Math.max(0, sideways.get() + ('l→'.includes(key) ? SIDEWAYS_STEP : -SIDEWAYS_STEP)),
        ),
    }),
    bind({
      keys: ['Esc', 'q', '?'],
      shownAs: 'Esc q',
      label: 'Close it',
      hint: 'close',
      on: inOverlay('pager'),
      run: close,
    }),
  ],
};
