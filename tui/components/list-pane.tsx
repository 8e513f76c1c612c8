import { type ReactNode, useMemo } from 'react';
import { isSelectable } from '../entries/entry.ts';
import { emptyLines } from '../present/empty.ts';
import { columnsFor, rowOf } from '../present/rows.ts';
import type { Listing } from '../state/cursor.ts';
import { inside, type Rect } from '../state/layout.ts';
import type { ViewName } from '../state/navigation.ts';
import { faint, joined, toned } from '../text/line.ts';
import { useDashboard, useRegion, useStore, useWindow } from './hooks.ts';
import { Pane } from './pane.tsx';

type Props = { rect: Rect; view: ViewName; listing: Listing; isFocused: boolean };

const TITLES: Record<ViewName, string> = {
  Inbox: 'Needs you',
  Board: 'Board',
  Agents: 'Agents',
  Log: 'Log',
};

export function ListPane({
  rect,
  view,
  listing: { entries, index, selected },
  isFocused,
}: Props): ReactNode {
  const { nav } = useDashboard();
  const rooms = useStore(nav.shownRooms);
  const room = useStore(nav.rooms.listing).selected?.key;
  const { kind, member } = useStore(nav.logFilter);
  const { width, height } = inside(rect);
  const columns = useMemo(() => columnsFor(entries, width), [entries, width]);
  const selectable = useMemo(() => entries.filter(isSelectable), [entries]);
  const top = useWindow(index, height, entries.length);
  useRegion({
    rect,
    wheel: (by) => nav.list.moveBy(Math.sign(by)),
    click({ y }) {
      const entry = y <= height ? entries[top + y - 1] : undefined;
      nav.pane.set('list');
      if (entry && isSelectable(entry)) nav.list.select(entry.key);
    },
  });

  const filter = view === 'Log' ? [kind, member].filter(Boolean).join(', ') : '';
  const position = selected ? selectable.indexOf(selected) + 1 : 0;
  const isFollowing = view === 'Log' && position > 0 && position === selectable.length;
  return (
    <Pane
      rect={rect}
      title={joined([
        TITLES[view],
        room && toned('accent', room),
        filter && toned('warn', `only ${filter}`),
      ])}
      footnote={joined([
        isFollowing && toned('good', 'live'),
        entries.length > height && faint(`${position} of ${selectable.length}`),
      ])}
      isFocused={isFocused}
      lines={
        entries.length > 0
          ? entries.slice(top, top + height).map((entry) => rowOf(entry, columns))
          : emptyLines(view, rooms, Boolean(filter), inside(rect))
      }
      selected={index < 0 ? undefined : index - top}
      extent={{ top, height, total: entries.length }}
    />
  );
}
