import { sessionOf } from '../../src/describe/session.ts';
import { isOpen, workerOf } from '../../src/room/item.ts';
import { journeyOf } from '../../src/room/journey.ts';
import { hasNoLead } from '../../src/room/next-steps.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { Dashboard } from '../dashboard.ts';
import { type Entry, keyOf } from '../entries/entry.ts';
import { keyFor } from '../terminal/keymap.ts';
import { reportStarts } from './agents.ts';
import { bind, type Group } from './binding.ts';
import { handOver } from './hand-over.ts';
import { call, perform } from './perform.ts';
import { A_RECORD, A_ROOM, AN_ITEM } from './scopes.ts';

const isFinished = ({ view, item }: Entry<'item'>) =>
  !isOpen(item) && `${item.id} is ${journeyOf(view, item).words}.`;

function hasWorker({ view, item }: Entry<'item'>): string | false {
  const state = sessionOf(view, workerOf(item))?.state ?? 'not_open';
  return (
    state !== 'not_open' &&
    `${item.id} has a worker. ${keyFor('t')} writes to it, and ${keyFor('R')} restarts it.`
  );
}

export const itemKeys: Group = {
  title: 'Items',
  bindings: [
    bind({
      keys: ['s'],
      label: 'Start a worker on the item',
      hint: ({ view, item }) => view.plan.startable.includes(item) && 'start worker',
      isNextStep: true,
      on: AN_ITEM,
      unless: (entry) => isFinished(entry) || hasWorker(entry),
      async run(app, { view, item: { id } }) {
        const room = view.room.name;
        const started = await call(app, `Starting ${id}`, 'spawnWorker', { room, item: id });
        const { outcome, waitingFor } = started;
        const queued = waitingFor ? `is queued: ${waitingFor}` : 'starts when a worker is free';
        app.status.say(`${id} ${outcome === 'queued' ? queued : 'has its worker'}.`);
      },
    }),
    bind({
      keys: [':start-ready'],
      label: 'Start a worker on every ready item',
      on: A_ROOM,
      unless: ({ plan }) => plan.startable.length === 0 && 'No item is ready.',
      run: async (app, { room: { name: room } }) =>
        reportStarts(app, await call(app, 'Starting workers', 'spawnReady', { room })),
    }),
    bind({
      keys: ['A'],
      label: 'Add an item',
      hint: ({ room }, { nav }) => nav.view.get() === 'Board' && !hasNoLead(room) && 'add',
      on: A_ROOM,
      run: addItem,
    }),
    bind({
      keys: ['E'],
      label: 'Edit the record in $EDITOR',
      on: A_RECORD,
      async run(app, { view, record: { id } }) {
        const room = view.room.name;
        const edit = await call(app, `Opening ${id}`, 'beginEdit', { room, id });
        await handOver(app, { argv: edit.argv, env: app.context.home.env }).catch(async (error) => {
          // If anything was saved first, this refuses with where that text is.
          await edit.finish(true);
          throw error;
        });
        const isChanged = await perform(app, { label: `Saving ${id}`, room }, () => edit.finish());
        app.status.say(isChanged ? `${id} is saved.` : `${id} is unchanged.`);
      },
    }),
    bind({
      keys: [':set'],
      label: 'Set a field of the record',
      on: A_RECORD,
      run(app, { view, record: { id } }) {
        const room = view.room.name;
        app.overlays.form({
          title: `Set a field of ${id} in ${room}`,
          verb: 'set',
          docked: true,
          fields: [
            {
              name: 'field',
              label: 'Field',
              required: true,
              hint: 'such as cap_h, tier or budget_usd',
            },
            { name: 'value', label: 'Value' },
          ],
          async submit({ field, value }) {
            await call(app, `Setting ${field}`, 'setFields', {
              room,
              id,
              fields: { [field]: value },
            });
            app.status.say(`${field} of ${id} is ${value ? `now ${value}` : 'cleared'}.`);
          },
        });
      },
    }),
    bind({
      keys: [':drop'],
      label: 'Drop the item',
      on: AN_ITEM,
      unless: isFinished,
      run(app, { view, item: { id } }) {
        const room = view.room.name;
        app.overlays.form({
          title: `Drop ${id} in ${room}, and stop its worker`,
          verb: 'drop',
          docked: true,
          fields: [{ name: 'why', label: 'Why', required: true }],
          async submit({ why }) {
            await call(app, `Dropping ${id}`, 'dropItem', { room, id, why });
            app.status.say(`${id} is dropped.`);
          },
        });
      },
    }),
  ],
};

function addItem(app: Dashboard, { room: { name: room } }: RoomView): void {
  const linesOf = (text: string) => text.split('\n').filter((row) => row.trim() !== '');
  app.overlays.form({
    title: `New item in ${room}`,
    verb: 'add',
    fields: [
      { name: 'title', label: 'Title', required: true },
      {
        name: 'acceptance',
        label: 'Done when',
        rows: 3,
        required: true,
        hint: 'One check on each line',
      },
      { name: 'inputs', label: 'Read first', rows: 2, fallback: () => 'BRIEF.md' },
      { name: 'after', label: 'After', hint: 'Items that come first: T01, T02' },
      { name: 'cap', label: 'Time cap', hint: 'such as 2h' },
    ],
    async submit({ title, acceptance, inputs, after, cap }) {
      const { id } = await call(app, 'Adding the item', 'addItem', {
        room,
        title,
        acceptance: linesOf(acceptance),
        inputs: linesOf(inputs),
        dependsOn: after.split(/[\s,]+/).filter(Boolean),
        cap: cap || undefined,
      });
      app.nav.reveal('Board', room, keyOf(room, id));
      app.status.say(`${id} is added.`);
    },
  });
}
