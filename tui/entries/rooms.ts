import { STATUSES } from '../../src/room/status.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { statusMark } from '../text/marks.ts';
import { type Entry, section } from './entry.ts';

/** The rooms that most need looking at come first. */
export function byStatus(views: RoomView[]): RoomView[] {
  return views.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
}

export function roomEntry(view: RoomView): Entry {
  return { kind: 'room', key: view.room.name, view };
}

export function roomEntries(views: RoomView[]): Entry[] {
  const groups = STATUSES.map((status) =>
    section(statusMark(status).word, views.filter((view) => view.status === status).map(roomEntry)),
  );
  return [{ kind: 'all', key: '' }, ...groups.flat()];
}
