import { memo, type ReactNode, useEffect, useMemo, useState } from 'react';
import { plural } from '../../src/base/text.ts';
import { sessionNote } from '../../src/describe/session.ts';
import type { Screen } from '../../src/sessions/screens.ts';
import type { Entry } from '../entries/entry.ts';
import type { Grid } from '../grid/grid.ts';
import { cellAt, shapeFor } from '../grid/layout.ts';
import { drawn, unreadTag } from '../present/facts.ts';
import { lastLines } from '../present/screen.ts';
import { inside, type Rect, splitDown } from '../state/layout.ts';
import { watchPanes } from '../state/pane-watch.ts';
import { bold, clipped, faint, joined, line, restyled, spread, toned } from '../text/line.ts';
import { marked, sessionMark } from '../text/marks.ts';
import { wrapped } from '../text/wrap.ts';
import { useDashboard, useRegion, useStore } from './hooks.ts';
import { Pane } from './pane.tsx';
import { At, Rows } from './rows.tsx';

/** The running agents' screens, a page at a time. */
export function GridView({ grid, area }: { grid: Grid; area: Rect }): ReactNode {
  const { index } = useStore(grid.cursor.listing);
  const { entries } = grid;
  const [heading, body] = splitDown(area, 1);
  grid.shape = shapeFor(entries.length, body);
  const { shape, pageSize } = grid;
  const page = Math.floor(Math.max(0, index) / pageSize);
  const shown = entries.slice(page * pageSize, (page + 1) * pageSize);
  const screens = useScreens(grid, shown);

  const pages = Math.ceil(entries.length / pageSize);
  const waiting = entries.filter(({ session }) => session.state === 'waiting').length;
  const title = joined([
    bold(
      entries.length > 0 ? ` Watching ${plural(entries.length, 'agent')}` : ' No agent is running.',
    ),
    waiting > 0 && toned('warn', `${waiting} waiting`),
  ]);
  const position = pages > 1 && faint(`page ${page + 1} of ${pages} `);
  return (
    <>
      <At rect={heading}>
        <Rows lines={[spread(title, position, area.width)]} width={area.width} />
      </At>
      {shown.map((entry, at) => (
        <Cell
          key={entry.key}
          {...cellAt(at, shape, body)}
          {...screens.get(entry.key)}
          grid={grid}
          entry={entry}
          isSelected={entry === grid.selected}
        />
      ))}
    </>
  );
}

function useScreens(grid: Grid, shown: Entry<'session'>[]): Map<string, Screen> {
  const { context, theme } = useDashboard();
  const { hasColour } = useStore(theme);
  const isHidden = useStore(grid.isHidden);
  const [screens, setScreens] = useState(new Map<string, Screen>());
  // A member that is starting gets its pane, or a new one, so then the panes are looked for again.
  const panes = shown.map(({ key, session }) => `${key} ${session.state === 'starting'}`).join();
  useEffect(() => {
    if (isHidden) return;
    const sessions = shown.map(({ session }) => session);
    return watchPanes(context.home, sessions, hasColour, (found) =>
      setScreens(new Map(shown.map(({ key }, at) => [key, found[at] ?? {}]))),
    );
  }, [context, panes, hasColour, isHidden]);
  return screens;
}

type CellProps = Rect & Screen & { grid: Grid; entry: Entry<'session'>; isSelected: boolean };

const Cell = memo(({ grid, entry, isSelected, screen, failure, ...rect }: CellProps): ReactNode => {
  const { view, session } = entry;
  const { width, height } = inside(rect);
  const isCovered = useStore(useDashboard().overlays.current) !== grid;
  useRegion({
    rect: isCovered ? { ...rect, width: 0 } : rect,
    isOverlay: true,
    click: () => grid.cursor.select(entry.key),
    wheel: (by) => grid.moveDown(Math.sign(by)),
  });
  const lines = useMemo(
    () =>
      screen === undefined
        ? wrapped(faint(failure ?? 'Looking…'), width)
        : lastLines(screen, width, height),
    [screen, failure, width, height],
  );
  const name = isSelected
    ? restyled(line(` ${session.member} `), { selected: true })
    : session.member;
  return (
    <Pane
      rect={rect}
      title={joined([name, marked(sessionMark(session)), unreadTag(view, session.member)])}
      badge={line(toned('accent', session.room))}
      footnote={clipped(drawn(sessionNote(view, session)), width - 1)}
      isFocused={isSelected}
      lines={lines}
    />
  );
});
