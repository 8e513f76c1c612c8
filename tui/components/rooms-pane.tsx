import { memo, type ReactNode, useMemo } from 'react';
import { type Entry, isSelectable, viewIn } from '../entries/entry.ts';
import { needsAttention } from '../entries/inbox.ts';
import { headingRow } from '../present/detail.ts';
import { inside, type Rect } from '../state/layout.ts';
import { faint, type Line, line, spread, toned } from '../text/line.ts';
import { shapeOf, statusMark } from '../text/marks.ts';
import { useDashboard, useRegion, useStore, useWindow } from './hooks.ts';
import { Pane } from './pane.tsx';

export const RoomsPane = memo(
  ({ isFocused, ...rect }: Rect & { isFocused: boolean }): ReactNode => {
    const { nav } = useDashboard();
    const { entries, index } = useStore(nav.rooms.listing);
    const inbox = useStore(nav.wholeInbox);
    const counts = useMemo(() => waitingByRoom(inbox), [inbox]);
    const { width, height } = inside(rect);
    const top = useWindow(index, height, entries.length);
    useRegion({
      rect,
      wheel: (by) => nav.moveRoomBy(Math.sign(by)),
      click({ y }) {
        const entry = entries[top + y - 1];
        if (entry && isSelectable(entry)) nav.showRoom(entry.key);
      },
    });
    return (
      <Pane
        rect={rect}
        title={line('Rooms')}
        footnote={line(
          entries.length > height && faint(`${entries.filter(isSelectable).length - 1}`),
        )}
        isFocused={isFocused}
        lines={entries
          .slice(top, top + height)
          .map((entry) => rowOf(entry, counts.get(entry.key), width))}
        selected={index - top}
        extent={{ top, height, total: entries.length }}
      />
    );
  },
);

/** By room name, with the total under `''`. */
function waitingByRoom(inbox: Entry[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const entry of inbox.filter(needsAttention)) {
    for (const name of new Set(['', viewIn(entry)?.room.name ?? '']))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

function rowOf(entry: Entry, waiting: number | undefined, width: number): Line {
  const count = waiting ? toned('warn', `${waiting}`) : undefined;
  if (entry.kind === 'heading') return headingRow(entry.text, width);
  if (entry.kind !== 'room') return spread('All rooms', count, width);
  const { status, room } = entry.view;
  const mark = statusMark(status);
  const name = line(shapeOf(mark), status === 'done' ? faint(room.name) : room.name);
  return spread(name, count, width);
}
