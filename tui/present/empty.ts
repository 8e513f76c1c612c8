// What a pane says when it has nothing to list.

import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { byStatus } from '../entries/rooms.ts';
import type { Rect } from '../state/layout.ts';
import type { ViewName } from '../state/navigation.ts';
import { keyFor } from '../terminal/keymap.ts';
import {
  blank,
  bold,
  clipped,
  faint,
  fitted,
  type Line,
  line,
  toned,
  widthOf,
} from '../text/line.ts';
import { shapeOf, statusMark } from '../text/marks.ts';
import { stacked, wrapped } from '../text/wrap.ts';
import { keyHint } from './detail.ts';

const MOST_WIDTH = 72;

export function emptyLines(
  view: ViewName,
  rooms: RoomView[],
  isFiltered: boolean,
  area: Rect,
): Line[] {
  const width = Math.min(area.width, MOST_WIDTH);
  const blocks: Record<ViewName, () => Line[][]> = {
    Inbox: () => [
      [line(toned('good', '✓ '), bold('Nothing needs you.'))],
      activityLines(rooms, width, area.height - 2),
    ],
    Board: () => [[line(bold('No room is open.'))], keyHint('J', 'Start a job', width)],
    Agents: () => [
      [line(bold('No agent has been started.'))],
      [
        ...keyHint('L', 'Start the lead and talk to it', width),
        ...keyHint('2', `Pick an item on the Board, and press ${keyFor('s')}`, width),
      ],
    ],
    Log: () =>
      isFiltered
        ? [[line(bold('No message matches.'))], keyHint('Esc', 'Show everything', width)]
        : [[line(bold('No messages yet.'))], keyHint('t', 'Write to the lead', width)],
  };
  return centredBlock(stacked(...blocks[view]()), area);
}

export function welcomeLines(area: Rect): Line[] {
  const width = Math.min(area.width, 60);
  const about =
    'Say what you want, and agents do it in worktrees of their own. Whatever needs you comes here as a card.';
  const offers = [
    ...keyHint('J', 'Start a job: one change, checked and ready to land', width),
    ...keyHint('N', 'Make a room: a lead plans bigger work for a team', width),
    ...keyHint('D', 'Try the demo: no account needed', width),
  ];
  const whole = stacked([line(bold('Welcome to rooms'))], wrapped(about, width), offers);
  return centredBlock(
    whole.length <= area.height ? whole : stacked([line(bold('Welcome to rooms'))], offers),
    area,
  );
}

/** What each open room is doing, for an empty inbox. */
function activityLines(rooms: RoomView[], width: number, most: number): Line[] {
  const open = byStatus(rooms).filter(({ status }) => status !== 'done' || rooms.length === 1);
  const shown = open.slice(0, Math.max(0, Math.min(most, 12)));
  const nameWidth = Math.min(20, Math.max(0, ...shown.map(({ room }) => room.name.length)));
  return shown.map(({ room, status, sentence }) =>
    clipped(
      line(shapeOf(statusMark(status)), fitted(room.name, nameWidth), faint(`  ${sentence}`)),
      width,
    ),
  );
}

/** The block as a whole, a little above the middle. */
function centredBlock(lines: Line[], { width, height }: Rect): Line[] {
  const margin = blank(Math.floor((width - Math.max(0, ...lines.map(widthOf))) / 2));
  const above = Array.from({ length: Math.floor((height - lines.length) / 2.5) }, (): Line => []);
  return [...above, ...lines.map((row) => [margin, ...row])];
}
