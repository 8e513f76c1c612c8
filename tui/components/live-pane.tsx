import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { sessionNote } from '../../src/describe/session.ts';
import type { Session } from '../../src/room/activity.ts';
import type { Screen } from '../../src/sessions/screens.ts';
import type { Entry } from '../entries/entry.ts';
import { keyHint } from '../present/detail.ts';
import { drawn } from '../present/facts.ts';
import { lastLines, screenLines } from '../present/screen.ts';
import { inside, type Rect } from '../state/layout.ts';
import { watchPane } from '../state/pane-watch.ts';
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
  const { nav } = useDashboard();
  const { room, member, state, contextPercent, costUsd } = session;
  const { screen, failure } = useScreen(session);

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

/** The end of an agent's screen, beside something else about it. */
export function ScreenPane({ rect, session }: { rect: Rect; session: Session }): ReactNode {
  const { screen, failure = 'Looking…' } = useScreen(session);
  const { width, height } = inside(rect);
  const lines =
    screen === undefined ? wrapped(faint(failure), width) : lastLines(screen, width, height);
  return <Pane rect={rect} title={line('Its screen')} isFocused={false} lines={lines} />;
}

function useScreen({ room, member, state }: Session): Screen {
  const { context, theme } = useDashboard();
  const { hasColour } = useStore(theme);
  const [screen, setScreen] = useState<Screen>({});
  // `state` is a dependency so that a change of state captures the screen at once.
  useEffect(
    () => watchPane(context, { room, member, colour: hasColour }, setScreen),
    [context, room, member, hasColour, state],
  );
  return screen;
}
