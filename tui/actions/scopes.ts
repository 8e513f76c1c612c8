import { sessionOf } from '../../src/describe/session.ts';
import type { Session } from '../../src/room/activity.ts';
import { workerOf } from '../../src/room/item.ts';
import type { AnyRecord } from '../../src/room/parse-record.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Entry, EntryKind } from '../entries/entry.ts';
import { byStatus } from '../entries/rooms.ts';
import type { Overlay } from '../overlays/overlays.ts';
import { type Choice, fuzzy } from '../overlays/picker.ts';
import { faint, line } from '../text/line.ts';
import { marked, statusMark } from '../text/marks.ts';
import type { Scope } from './binding.ts';

export const ANYWHERE: Scope<true> = { name: '', find: () => true };

/** A scope whose target is the selected row, when that is of this kind. */
export function onEntry<Kind extends EntryKind>(kind: Kind, name: string): Scope<Entry<Kind>> {
  return {
    name,
    find({ nav }) {
      const entry = nav.list.selected;
      return entry?.kind === kind ? (entry as unknown as Entry<Kind>) : undefined;
    },
  };
}

export function inOverlay<Kind extends Overlay['kind']>(
  kind: Kind,
): Scope<Extract<Overlay, { kind: Kind }>> {
  return {
    name: '',
    modes: [kind],
    find: ({ overlays }) => overlays.current.get() as Extract<Overlay, { kind: Kind }>,
  };
}

export const A_CARD: Scope<Entry<'card'>> = {
  ...onEntry('card', 'a card'),
  modes: ['panes', 'options'],
};
export const AN_ITEM: Scope<Entry<'item'>> = onEntry('item', 'an item');

export const A_ROOM: Scope<RoomView> = {
  name: 'a room',
  find: ({ nav }) => nav.room,
  chooser: (app) => {
    const { rooms, archived } = app.snapshot.get();
    return rooms.length + archived.length > 0 ? (run) => pickRoom(app, run) : undefined;
  },
};

/** The session behind a row: its own, an item's worker, or the one that waits on a prompt. */
export const A_SESSION: Scope<Session> = {
  name: 'an agent, or its item',
  find({ nav }) {
    const entry = nav.list.selected;
    if (entry?.kind === 'session') return entry.session;
    if (entry?.kind === 'item') return sessionOf(entry.view, workerOf(entry.item));
    if (entry?.kind === 'card') return sessionOf(entry.view, entry.card.member ?? '');
    return entry?.kind === 'alarm'
      ? sessionOf(entry.view, entry.view.remedy?.member ?? '')
      : undefined;
  },
};

export const A_RECORD: Scope<{ view: RoomView; record: AnyRecord }> = {
  name: 'a card, item, PRD or room',
  find({ nav }) {
    const entry = nav.pane.get() === 'rooms' ? nav.rooms.selected : nav.list.selected;
    if (!entry) return nav.room && { view: nav.room, record: nav.room.room.brief };
    if (!('view' in entry)) return undefined;
    const record = recordOf(entry);
    return record && { view: entry.view, record };
  },
};

function recordOf(entry: Entry): AnyRecord | undefined {
  if (entry.kind === 'card') return entry.view.room.records.get(entry.card.id);
  if (entry.kind === 'item') return entry.item;
  if (entry.kind === 'document') return entry.record;
  return entry.kind === 'room' || entry.kind === 'alarm' ? entry.view.room.brief : undefined;
}

export function pickRoom(
  { overlays, snapshot, live }: Dashboard,
  run: (view: RoomView) => unknown,
): void {
  const views = byStatus(snapshot.get().rooms);
  const archivedChoice = (name: string): Choice => ({
    label: line(name),
    aside: line(faint('archived')),
    async run() {
      await live.reread(name);
      const view = live.current.rooms.find(({ room }) => room.name === name);
      return view && run(view);
    },
  });
  overlays.pick({
    title: 'Which room?',
    hint: 'Type part of its name',
    choices: (query) => [
      ...fuzzy(query, views, ({ room }) => `${room.name} ${room.title}`).map((view) => ({
        label: line(view.room.name, faint(`  ${view.room.title}`)),
        aside: marked(statusMark(view.status)),
        run: () => run(view),
      })),
      ...fuzzy(query, query || views.length === 0 ? [...snapshot.get().archived] : [], String).map(
        archivedChoice,
      ),
    ],
  });
}
