import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { sessionNote } from '../../src/describe/session.ts';
import type { Entry } from '../entries/entry.ts';
import { keyHint } from '../present/detail.ts';
import { drawn } from '../present/facts.ts';
import { screenLines } from '../present/screen.ts';
import { inside } from '../state/layout.ts';
import { type PaneCapture, watchPane } from '../state/pane-watch.ts';
import { faint, joined, line, toned } from '../text/line.ts';
import { dollars, marked, sessionMark } from '../text/marks.ts';
import { stacked, wrapped } from '../text/wrap.ts';
import { useDashboard, useScroll, useStore } from './hooks.ts';
import { type DetailProps, Pane } from './pane.tsx';

/** The selected agent's screen, as it changes. */
export function LivePane({
  rect,
  entry: { view, session },
  isFocused,
}: DetailProps<Entry<'session'>>): ReactNode {
  const { context, nav, theme } = useDashboard();
  const { hasColour } = useStore(theme);
  const { room, member, state, contextPercent, costUsd } = session;
  const [{ screen, failure }, setPane] = useState<PaneCapture>({});
  // `state` is a dependency so that a change of state captures the screen at once.
  useEffect(
    () => watchPane(context, { room, member, colour: hasColour }, setPane),
    [context, room, member, hasColour, state],
  );

  const { width, height } = inside(rect);
  const lines = useMemo(() => (screen ? screenLines(screen, width) : []), [screen, width]);
  // It follows the end of the screen until the pane has the focus, and then it scrolls.
  const scrolled = useScroll(nav.detail, height, lines.length);
  const end = Math.max(0, lines.length - height);
  const top = isFocused ? scrolled : end;
  useEffect(() => (isFocused ? undefined : nav.detail.moveTo(end)));

  const why = failure ?? (screen === undefined ? 'Looking…' : 'Its screen is empty.');
  const mayRestart = state === 'not_open' && session.role !== 'guest' && !session.queued;
  const absent = stacked(
    wrapped(drawn(sessionNote(view, session)), width),
    mayRestart ? keyHint('R', 'Start it again', width) : wrapped(faint(why), width),
  );
  return (
    <Pane
      rect={rect}
      title={joined([
        member,
        marked(sessionMark(session)),
        session.waitingFor && toned('warn', session.waitingFor),
      ])}
      badge={joined([toned('accent', room), session.target !== 'local' && faint(session.target)])}
      footnote={joined([
        contextPercent ? faint(`context ${Math.round(contextPercent)}%`) : '',
        line(faint(dollars(costUsd))),
      ])}
      isFocused={isFocused}
      lines={lines.length > 0 ? lines.slice(top, top + height) : absent}
      extent={isFocused ? { top, height, total: lines.length } : undefined}
    />
  );
}
