import { setImmediate as letKeysIn } from 'node:timers/promises';
import { oneLine } from '../../src/base/text.ts';
import type { AnyRecord } from '../../src/room/parse-record.ts';
import { type RoomView, readRooms } from '../../src/snapshot/snapshot.ts';
import type { Dashboard } from '../dashboard.ts';
import { keyOf } from '../entries/entry.ts';
import type { Choice } from '../overlays/picker.ts';
import { recordDetail } from '../present/record.ts';
import { faint, fitted, line, toned } from '../text/line.ts';

const MOST_RESULTS = 200;
const ROOMS_AT_A_TIME = 25;

type Indexed = {
  view: RoomView;
  record: AnyRecord;
  name: string;
  text: string;
  isArchived: boolean;
};

function indexOf(views: RoomView[], isArchived: boolean): Indexed[] {
  return views.flatMap((view) =>
    [...view.room.records.values()].map((record): Indexed => {
      const name = `${view.room.name} ${record.id} ${record.title}`.toLowerCase();
      return { view, record, name, text: record.doc.text.toLowerCase(), isArchived };
    }),
  );
}

/**
 * Finds the records that hold every word typed, those with them in their name first. Archived
 * rooms are read while the owner types, and come last.
 */
export async function openSearch(app: Dashboard): Promise<void> {
  const { rooms, archived, now } = app.snapshot.get();
  const index = indexOf(rooms, false);
  const picker = app.overlays.pick({
    title: 'Search',
    hint: 'Words in any card, item, brief or PRD',
    choices(query) {
      if (query === '') return [];
      const words = query.toLowerCase().split(/\s+/);
      const absentFromName = ({ name }: Indexed) => words.filter((word) => !name.includes(word));
      return index
        .map((one) => ({ one, absent: absentFromName(one) }))
        .filter(({ one, absent }) => absent.every((word) => one.text.includes(word)))
        .sort(
          (a, b) =>
            Number(a.one.isArchived) - Number(b.one.isArchived) ||
            a.absent.length - b.absent.length,
        )
        .slice(0, MOST_RESULTS)
        .map(({ one, absent }) => choiceOf(app, one, absent[0]));
    },
  });
  for (let from = 0; from < archived.length; from += ROOMS_AT_A_TIME) {
    await letKeysIn();
    if (app.overlays.current.get() !== picker) return;
    const some = await readRooms(
      app.context.home,
      archived.slice(from, from + ROOMS_AT_A_TIME),
      now,
    );
    index.push(...indexOf(some.rooms, true));
    picker.renew();
  }
}

function choiceOf(app: Dashboard, found: Indexed, wordInText?: string): Choice {
  const { view, record, text, isArchived } = found;
  const at = text.indexOf(wordInText ?? '');
  const start = Math.max(text.lastIndexOf('\n', at) + 1, at - 20);
  const excerpt = wordInText && oneLine(record.doc.text.slice(start, at + 60).split('\n')[0] ?? '');
  return {
    label: line(fitted(record.id, 6), record.title, excerpt && faint(`  ${excerpt}`)),
    aside: line(isArchived && faint('archived  '), toned('accent', view.room.name)),
    run: () =>
      isArchived
        ? app.live.reread(view.room.name).then(() => goTo(app, view, record))
        : goTo(app, view, record),
  };
}

function goTo({ nav, overlays }: Dashboard, view: RoomView, record: AnyRecord): void {
  const room = view.room.name;
  const key = record.kind === 'brief' ? room : keyOf(room, record.id);
  if (nav.reveal(record.kind === 'card' ? 'Inbox' : 'Board', room, key)) return;
  overlays.page((width) => recordDetail(view, record, width));
}
