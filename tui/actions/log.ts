import { MESSAGE_KINDS } from '../../src/messages/message.ts';
import type { Dashboard } from '../dashboard.ts';
import type { LogFilter } from '../entries/log.ts';
import { fuzzy } from '../overlays/picker.ts';
import { faint, line } from '../text/line.ts';
import { compose } from './agents.ts';
import { bind, type Group } from './binding.ts';
import { onEntry } from './scopes.ts';

export const logKeys: Group = {
  title: 'Log',
  bindings: [
    bind({
      keys: ['r'],
      label: 'Reply',
      hint: 'reply',
      on: onEntry('message', 'a message'),
      run: (app, { view, message }) =>
        compose(app, { room: view.room.name, member: message.from }, message.id),
    }),
    bind({
      keys: ['f'],
      label: 'Filter by kind or member',
      hint: 'filter',
      on: { name: 'the Log view', find: ({ nav }) => nav.view.get() === 'Log' || undefined },
      run: pickFilter,
    }),
  ],
};

function pickFilter({ nav, overlays }: Dashboard): void {
  const current = nav.logFilter.get();
  const filters: { name: string; of: string; filter: LogFilter }[] = [
    { name: 'everything', of: '', filter: {} },
    ...[...MESSAGE_KINDS, 'join', 'leave'].map((kind) => ({
      name: kind,
      of: 'kind',
      filter: { ...current, kind },
    })),
    ...nav.tails
      .members()
      .map((member) => ({ name: member, of: 'member', filter: { ...current, member } })),
  ];
  overlays.pick({
    title: 'Show in the log',
    hint: 'A kind of message, or a member',
    choices: (query) =>
      fuzzy(query, filters, ({ name }) => name).map(({ name, of, filter }) => ({
        label: line(name),
        aside: line(faint(of)),
        run() {
          nav.logFilter.set(filter);
          nav.lists.Log.reset();
        },
      })),
  });
}
