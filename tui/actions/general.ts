import { DAY } from '../../src/base/time.ts';
import { digestSince } from '../absence.ts';
import { digestDetail } from '../present/digest.ts';
import { bind, type Group, type Scope } from './binding.ts';
import { suspend } from './hand-over.ts';
import { helpPage } from './help.ts';
import { openPalette } from './palette.ts';
import { ANYWHERE } from './scopes.ts';
import { openSearch } from './search.ts';

const IN_ANY_MODE: Scope<true> = {
  ...ANYWHERE,
  modes: ['panes', 'options', 'form', 'picker', 'menu', 'pager', 'review', 'transcript', 'grid'],
};

/** @param table The whole table, which the help and the palette list. */
export function generalKeys(table: () => Group[]): Group {
  return {
    title: 'Anywhere',
    bindings: [
      bind({
        keys: ['/'],
        label: 'Search all records',
        hint: 'search',
        on: ANYWHERE,
        isViewOnly: true,
        run: openSearch,
      }),
      bind({
        keys: [':'],
        label: 'Command palette',
        hint: 'commands',
        on: ANYWHERE,
        isViewOnly: true,
        keyOnly: true,
        run: (app) => openPalette(app, table()),
      }),
      bind({
        keys: ['?'],
        label: 'Help',
        hint: 'help',
        on: ANYWHERE,
        run: ({ overlays, keyFaults }) => {
          const groups = table().filter(({ hasOwnHelp }) => !hasOwnHelp);
          overlays.page((width) => helpPage(groups, keyFaults, width), 150);
        },
      }),
      bind({
        keys: [':digest'],
        label: 'Digest of the last day',
        on: ANYWHERE,
        run(app) {
          const digest = digestSince(app, new Date(app.context.now().getTime() - DAY));
          app.overlays.page((width) => digestDetail(digest, width));
        },
      }),
      bind({
        keys: ['q'],
        label: 'Quit; every agent keeps running',
        on: { ...ANYWHERE, modes: ['panes', 'options'] },
        run: ({ end }) => end(),
      }),
      bind({
        keys: ['Ctrl+C'],
        label: 'Close what is open, or else quit',
        on: IN_ANY_MODE,
        isViewOnly: true,
        keyOnly: true,
        run: ({ overlays, end }) => (overlays.current.get() ? overlays.close() : end()),
      }),
      bind({
        keys: ['Ctrl+Z'],
        label: 'Suspend to the shell',
        on: IN_ANY_MODE,
        keyOnly: true,
        run: suspend,
      }),
      bind({
        keys: ['Ctrl+L'],
        label: 'Repaint',
        on: IN_ANY_MODE,
        isViewOnly: true,
        keyOnly: true,
        run: ({ terminal }) => terminal.repaint(),
      }),
    ],
  };
}
