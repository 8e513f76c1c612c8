import { memo, type ReactNode } from 'react';
import { windowBadge, windowsOf } from '../../src/room/quota.ts';
import type { Status } from '../../src/room/status.ts';
import { dayOf, readSpend } from '../../src/sessions/spend.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { Dashboard } from '../dashboard.ts';
import { needsAttention } from '../entries/inbox.ts';
import { VIEWS, type ViewName } from '../state/navigation.ts';
import { keyFor } from '../terminal/keymap.ts';
import {
  bold,
  faint,
  firstThatFits,
  fitted,
  joined,
  type Line,
  line,
  type Part,
  restyled,
  span,
  spread,
  toned,
  widthOf,
} from '../text/line.ts';
import { dollars, statusMark } from '../text/marks.ts';
import { wrapped } from '../text/wrap.ts';
import { useDashboard, useRegion, useStore } from './hooks.ts';
import { At, Rows } from './rows.tsx';

const COUNTED: Status[] = ['moving', 'stuck'];

export const Header = memo(({ width }: { width: number }): ReactNode => {
  const app = useDashboard();
  const { rooms } = useStore(app.snapshot);
  const current = useStore(app.nav.view);
  const waiting = useStore(app.nav.wholeInbox).filter(needsAttention).length;
  const name = line(width >= 56 && bold(' rooms  '));
  const busy = rooms
    .flatMap(({ activity }) => activity.sessions)
    .filter(({ state }) => state === 'busy').length;
  const badges: Partial<Record<ViewName, Part>> = {
    Inbox:
      waiting > 0 &&
      span(width >= 56 ? ` ◆ ${waiting}` : `◆${waiting}`, { tone: 'warn', bold: true }),
    Agents: busy > 0 && width >= 64 && toned('good', ` ● ${busy}`),
  };
  const tabs = VIEWS.map((view) => tabOf(view, view === current, badges[view], width));
  const rect = { x: 0, y: 0, width, height: 1 };
  useRegion({
    rect,
    click({ x }) {
      const view = VIEWS.find((_, index) => x < widthOf(line(name, ...tabs.slice(0, index + 1))));
      if (view) app.nav.show(view);
    },
  });

  const left = line(name, ...tabs);
  const counts = COUNTED.map((status) => {
    const count = rooms.filter((view) => view.status === status).length;
    return count > 0 && toned(statusMark(status).tone, `${count} ${status}`);
  });
  const replies = rooms.reduce((sum, view) => sum + view.unread.length, 0);
  const unread = replies > 0 && toned('accent', `${replies} unread`);
  const spent = dollars(rooms.reduce((sum, view) => sum + spentToday(app, view), 0));
  const quota = windowsOf(rooms[0]?.activity.quota).map((window) =>
    window.holds_queue ? toned('warn', `${windowBadge(window)} held`) : faint(windowBadge(window)),
  );
  const right = firstThatFits(
    width - widthOf(left) - 2,
    joined([unread, ...counts, ...quota, spent && faint(`${spent} today`)]),
    joined([unread, ...counts, ...quota]),
    joined([unread, ...quota]),
    joined(quota),
    joined([unread, ...counts]),
    [],
  );
  return (
    <At rect={rect}>
      <Rows lines={[spread(left, right, width - 1)]} width={width} />
    </At>
  );
});

function tabOf(view: ViewName, isCurrent: boolean, badge: Part, width: number): Line {
  const number =
    (width >= 40 || !isCurrent) && faint(`${keyFor(String(VIEWS.indexOf(view) + 1))} `);
  const hasName = width >= 40 || isCurrent;

  const tab = line(' ', number, hasName && view, badge, width >= 44 || isCurrent ? ' ' : '');
  return isCurrent ? restyled(tab, { selected: true, bold: true }) : tab;
}

/** A view is replaced whenever its room's spend changes, so the ledger is read once for each. */
const spends = new WeakMap<RoomView, number>();

function spentToday({ context }: Dashboard, view: RoomView): number {
  if (view.activity.sessions.length === 0) return 0;
  const spent =
    spends.get(view) ?? readSpend(context.home, view.room.name).days[dayOf(view.now)] ?? 0;
  spends.set(view, spent);
  return spent;
}

export function bannerLines(text: string | undefined, width: number, rows: number): Line[] {
  if (!text) return [];
  const spans = text
    .split('`')
    .map((part, index) =>
      index % 2 ? span(keyFor(part), { tone: 'accent', bold: true }) : toned('special', part),
    );
  const shown = rows >= 12 ? wrapped(spans, width - 3).slice(0, rows >= 20 ? 3 : 2) : [spans];
  return shown.map((row) => fitted(line(toned('special', ' ▌'), row), width));
}
