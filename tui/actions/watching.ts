// The grid of live panes.
import type { Dashboard } from '../dashboard.ts';
import type { Entry } from '../entries/entry.ts';
import { Grid, isWatchable } from '../grid/grid.ts';
import { attachToSession, compose } from './agents.ts';
import { type Binding, bind, type Group, type Scope } from './binding.ts';
import { openTranscript } from './conversations.ts';
import { helpPage } from './help.ts';
import { moveBindings } from './moving.ts';
import { ANYWHERE, inOverlay } from './scopes.ts';

const A_GRID = inOverlay('grid');

const A_CELL: Scope<Entry<'session'> & { grid: Grid }> = {
  name: '',
  modes: ['grid'],
  find(app) {
    const grid = A_GRID.find(app);
    return grid?.selected && { ...grid.selected, grid };
  },
};

const runningIn = ({ nav }: Dashboard) =>
  nav.shownRooms.get().flatMap(({ activity }) => activity.sessions.filter(isWatchable));

export const watchKey: Binding = bind({
  keys: ['W'],
  label: 'Watch the running agents side by side',
  keywords: 'grid panes',
  hint: (_, app) => app.nav.view.get() === 'Agents' && runningIn(app).length > 1 && 'watch',
  on: ANYWHERE,
  isViewOnly: true,
  unless: (_, app) => runningIn(app).length === 0 && 'No agent is running.',
  run({ nav, overlays }) {
    const grid = new Grid(nav.shownRooms);
    if (nav.list.selected?.kind === 'session') grid.cursor.select(nav.list.selected.key);
    overlays.show(grid);
  },
});

export const gridKeys: Group = {
  title: 'In the grid of agents',
  hasOwnHelp: true,
  bindings: [
    bind({
      keys: ['Enter'],
      label: 'Attach',
      hint: 'attach',
      on: A_CELL,
      async run(app, { grid, session }) {
        grid.isHidden.set(true);
        await attachToSession(app, session).finally(() => grid.isHidden.set(false));
      },
    }),
    bind({
      keys: ['T'],
      label: 'Read its conversation',
      hint: 'read',
      on: A_CELL,
      run: (app, { session: { room, member } }) => openTranscript(app, { room, member }),
    }),
    bind({
      keys: ['t'],
      label: 'Tell: write a message',
      hint: ({ session }) => `tell ${session.member}`,
      on: A_CELL,
      run: (app, { session }) => compose(app, session),
    }),
    bind({
      keys: ['l', '→', 'Tab', 'h', '←', 'Shift+Tab'],
      shownAs: '→ ← l h Tab',
      label: 'Next, previous agent',
      on: A_GRID,
      isViewOnly: true,
      run: (_, { cursor }, key) => cursor.moveBy(['l', '→', 'Tab'].includes(key) ? 1 : -1),
    }),
    bind({
      keys: [']', '['],
      hintKeys: () => '] [',
      label: 'Next, previous page',
      hint: ({ entries, pageSize }) => entries.length > pageSize && 'page',
      on: A_GRID,
      isViewOnly: true,
      run: (_, { cursor, pageSize }, key) => cursor.moveBy(key === ']' ? pageSize : -pageSize),
    }),
    ...moveBindings(['grid'], (app, by) => A_GRID.find(app)?.moveDown(by)),
    bind({
      keys: ['Esc', 'q', 'W'],
      shownAs: 'Esc q',
      label: 'Close the grid',
      hint: 'close',
      on: A_GRID,
      run({ overlays, guard }) {
        overlays.close();
        guard.awaitQuiet();
      },
    }),
    bind({
      keys: ['?'],
      label: 'Help',
      hint: 'help',
      on: A_GRID,
      run: ({ overlays }) =>
        overlays.page((width) => ({ ...helpPage([gridKeys], [], width), badge: undefined }), 84),
    }),
  ],
};
