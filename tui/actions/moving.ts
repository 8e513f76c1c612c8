import type { Dashboard } from '../dashboard.ts';
import { detailOf } from '../present/details.ts';
import { PANES, VIEWS } from '../state/navigation.ts';
import { FAR } from '../state/scroll.ts';
import { type Binding, bind, type Group, type Mode } from './binding.ts';
import { ANYWHERE, onEntry, pickRoom } from './scopes.ts';

/** The keys that move by a row, by a page and to the ends, in whatever `move` moves. */
export function moveBindings(modes: Mode[], move: (app: Dashboard, by: number) => void): Binding[] {
  const pair = (
    back: string[],
    forth: string[],
    shownAs: string,
    label: string,
    size: (app: Dashboard) => number,
  ) =>
    bind({
      keys: [...back, ...forth],
      shownAs,
      label,
      hint: modes.includes('pager') && back.includes('k') ? 'scroll' : undefined,
      hintKeys: () => '↓↑',
      on: { ...ANYWHERE, modes },
      isViewOnly: true,
      keyOnly: true,
      run: (app, _, key) => move(app, back.includes(key) ? -size(app) : size(app)),
    });
  const page = ({ size }: Dashboard) =>
    Math.max(1, modes.includes('panes') ? Math.floor(size.get().rows / 3) : size.get().rows - 6);
  return [
    pair(['k', '↑'], ['j', '↓'], 'j k ↓ ↑', 'Down, up', () => 1),
    pair(['PgUp'], ['PgDn', ' '], 'PgDn PgUp', 'A page down, up', page),
    pair(['g', 'Home'], ['G', 'End'], 'g G', 'To the top, bottom', () => FAR),
  ];
}

export const moveKeys: Group = {
  title: 'Moving around',
  bindings: [
    ...VIEWS.map((view, index) =>
      bind({
        keys: [`${index + 1}`],
        label: `Go to ${view}`,
        keywords: view === 'Agents' ? 'cost spend sessions' : undefined,
        on: ANYWHERE,
        isViewOnly: true,
        run: ({ nav }) => nav.show(view),
      }),
    ),
    ...moveBindings(['panes'], ({ nav }, by) => {
      const pane = nav.pane.get();
      if (pane === 'rooms') nav.moveRoomBy(by);
      else (pane === 'list' ? nav.list : nav.detail).moveBy(by);
    }),
    bind({
      keys: ['Tab', 'Shift+Tab', 'l', '→', 'h', '←'],
      shownAs: 'Tab l h → ←',
      label: 'Next, previous pane',
      on: ANYWHERE,
      isViewOnly: true,
      keyOnly: true,
      run({ nav }, _, key) {
        const panes = nav.list.selected ? PANES : PANES.slice(0, 2);
        const index = panes.indexOf(nav.pane.get()) + (['Tab', 'l', '→'].includes(key) ? 1 : -1);
        const pane = key.endsWith('Tab') ? panes.at(index % panes.length) : panes[index];
        if (pane) nav.pane.set(pane);
      },
    }),
    bind({
      keys: [']', '['],
      label: 'Next, previous room',
      on: ANYWHERE,
      isViewOnly: true,
      keyOnly: true,
      run: ({ nav }, _, key) => nav.moveRoomBy(key === ']' ? 1 : -1),
    }),
    bind({
      keys: ['Ctrl+D', 'Ctrl+U'],
      label: 'Scroll the detail down, up',
      on: { ...ANYWHERE, modes: ['panes', 'options'] },
      isViewOnly: true,
      keyOnly: true,
      run: ({ nav }, _, key) => nav.detail.moveBy(key === 'Ctrl+D' ? 4 : -4),
    }),
    bind({
      keys: [':go-to-room'],
      label: 'Go to a room',
      on: ANYWHERE,
      run: (app) => pickRoom(app, ({ room }) => app.nav.showRoom(room.name)),
    }),
    bind({
      keys: ['x'],
      label: 'Dismiss the digest',
      hint: 'dismiss',
      on: onEntry('digest', 'the digest'),
      run({ nav, guard }) {
        nav.digest.set(undefined);
        guard.awaitQuiet();
      },
    }),
    bind({
      keys: ['Enter'],
      label: 'Open the selection',
      hint: (_, { nav }) => nav.list.selected !== undefined && 'open',
      on: ANYWHERE,
      keyOnly: true,
      run: open,
    }),
    bind({
      keys: ['Esc'],
      label: 'Back: to the list, then to all rooms',
      hint: (_, { nav }) =>
        (nav.pane.get() === 'detail' && 'back') ||
        (nav.rooms.selected?.kind === 'room' && 'all rooms'),
      on: { ...ANYWHERE, modes: ['panes', 'options'] },
      isViewOnly: true,
      keyOnly: true,
      run: back,
    }),
  ],
};

function open({ nav, overlays }: Dashboard): void {
  const entry = nav.list.selected;
  if (nav.pane.get() === 'rooms') nav.pane.set('list');
  else if (
    entry?.kind === 'room' &&
    nav.list.listing.get().entries.filter(({ kind }) => kind === 'room').length > 1
  ) {
    nav.showRoom(entry.key);
  } else if (entry) overlays.page((width) => detailOf(entry, width));
}

function back({ nav }: Dashboard): void {
  const { kind, member } = nav.logFilter.get();
  if (nav.pane.get() !== 'list') nav.show(nav.view.get());
  else if (nav.view.get() === 'Log' && (kind || member)) nav.logFilter.set({});
  else nav.showRoom('');
}
