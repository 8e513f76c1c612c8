import { type ReactNode, useEffect, useMemo } from 'react';
import { sessionOf } from '../../src/describe/session.ts';
import type { Session } from '../../src/room/activity.ts';
import { passageRows } from '../present/transcript.ts';
import { inside, type Rect, splitDown } from '../state/layout.ts';
import { faint, joined, line, toned } from '../text/line.ts';
import { marked, sessionMark } from '../text/marks.ts';
import { withMatchesMarked } from '../text/search.ts';
import type { Transcript } from '../transcript/transcript.ts';
import { useDashboard, useRegion, useStore } from './hooks.ts';
import { ScreenPane } from './live-pane.tsx';
import { Pane } from './pane.tsx';

type Props = { transcript: Transcript; area: Rect };

/** An agent's conversation. With no transcript to read, its messages share the room with its screen. */
export function TranscriptView({ transcript, area }: Props): ReactNode {
  const { room, member } = transcript.address;
  const view = useStore(useDashboard().snapshot).rooms.find((it) => it.room.name === room);
  const session = view && sessionOf(view, member);
  useStore(transcript.state);
  useEffect(() => transcript.follow(), [transcript]);
  for (const { id } of view?.unread ?? []) transcript.fresh.add(id);

  const isRunning = session && session.state !== 'not_open';
  const showsScreen = isRunning && !transcript.history.hasTranscript && area.height >= 12;
  const [above, below] = splitDown(area, showsScreen ? Math.ceil(area.height / 2) : area.height);
  return (
    <>
      <PassagesPane transcript={transcript} area={above} session={session} />
      {showsScreen && <ScreenPane rect={below} session={session} />}
    </>
  );
}

function PassagesPane(props: Props & { session?: Session }): ReactNode {
  const { transcript, area, session } = props;
  const { fresh } = transcript;
  const { context, overlays } = useDashboard();
  const { room, member } = transcript.address;
  const { passages, query, found, failure } = transcript.state.get();
  const { width, height } = inside(area);
  const rowsAt = useMemo(
    () => passageRows({ member, width, now: context.now(), fresh }),
    [context, member, width, fresh],
  );
  transcript.layOut(height, rowsAt);
  useEffect(() => transcript.settle(), [transcript]);
  const isFocused = useStore(overlays.current) === transcript;
  useRegion({ rect: area, isOverlay: true, wheel: (by) => void transcript.moveBy(by) });

  const { top, isAtEnd } = transcript;
  const shown = transcript.viewport.rowsFrom(top);
  const match = transcript.placeOf(found);
  const inSight = (shown.at(-1)?.index ?? 0) - top.index + 1;
  const isLive = session && session.state !== 'not_open';
  // Rows are not counted, so the scroll bar goes by passages.
  const total = Math.round((height * passages.length) / inSight);
  const share = isAtEnd ? 1 : top.index / Math.max(1, passages.length - inSight);
  return (
    <Pane
      rect={area}
      title={joined([
        member,
        session && marked(sessionMark(session)),
        session?.waitingFor && toned('warn', session.waitingFor),
      ])}
      badge={line(toned('accent', room))}
      footnote={joined([
        failure && toned('bad', failure.slice(0, Math.max(0, width - 20))),
        !transcript.history.hasTranscript && faint('messages only'),
        isAtEnd ? isLive && toned('good', 'live') : faint('↓ more'),
      ])}
      isFocused={isFocused}
      lines={
        shown.length > 0
          ? shown.map(({ text }) => withMatchesMarked(text, query))
          : [line(faint('Nothing has been said yet.'))]
      }
      selected={shown.findIndex(({ index, row }) => index === match?.index && row === match.row)}
      extent={{ top: share * (total - height), height, total }}
    />
  );
}
