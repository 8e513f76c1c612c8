// A session on this machine that belongs to no room.
import { basename } from 'node:path';
import type { OtherSession } from '../../src/sessions/others.ts';
import { faint, joined, type Line, line, spread, toned } from '../text/line.ts';
import { marked, sessionMark, shapeOf, wordOf } from '../text/marks.ts';
import { stacked, wrapped } from '../text/wrap.ts';
import type { Detail } from './detail.ts';

const nameOf = ({ name, cwd, pid }: OtherSession) => name || basename(cwd) || String(pid);

export function otherSessionRow(session: OtherSession, width: number): Line {
  const mark = sessionMark(session);
  const start = line(shapeOf(mark), nameOf(session), '  ', wordOf(mark), '  ', faint(session.cwd));
  return spread(start, false, width);
}

export function otherSessionDetail(session: OtherSession, width: number): Detail {
  const { program, cwd, pid, waitingFor } = session;
  return {
    title: joined([
      nameOf(session),
      marked(sessionMark(session)),
      waitingFor && toned('warn', waitingFor),
    ]),
    badge: line(faint('read-only')),
    lines: stacked(
      wrapped(`${program} in ${cwd}, as process ${pid}.`, width),
      wrapped(faint('It belongs to no room, so answer it in its own terminal.'), width),
    ),
  };
}
