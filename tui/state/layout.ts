// Where each pane goes, at any size of terminal.
import type { Size } from '../terminal/terminal.ts';
import type { PaneName, ViewName } from './navigation.ts';

export type Rect = { x: number; y: number; width: number; height: number };
export type Layout = Partial<Record<PaneName, Rect>>;

export const SMALLEST: Size = { columns: 30, rows: 8 };

const WIDTH_FOR_ROOMS = 76;
const ROOM_FOR_TWO_PANES = { width: 50, height: 13 };

/** The most of the height, and of the width, that each view's list takes from its detail. */
const LIST_SHARE: Record<ViewName, { stacked: number; beside: number }> = {
  Inbox: { stacked: 0.38, beside: 0.52 },
  Board: { stacked: 0.55, beside: 0.56 },
  Agents: { stacked: 0.32, beside: 0.36 },
  Log: { stacked: 0.68, beside: 0.62 },
};

/** The widths that a list needs for all its columns, and its detail to read well, side by side. */
const LEAST_WIDTH: Record<ViewName, { list: number; detail: number }> = {
  Inbox: { list: 74, detail: 60 },
  Board: { list: 88, detail: 56 },
  Agents: { list: 74, detail: 80 },
  Log: { list: 80, detail: 50 },
};

type Content = { view: ViewName; focus: PaneName; listRows: number; longestName: number };

export function layoutOf(body: Rect, { view, focus, listRows, longestName }: Content): Layout {
  const hasRooms = body.width >= WIDTH_FOR_ROOMS;
  if (!hasRooms && focus === 'rooms') return { rooms: body };
  const [rooms, main] = splitAcross(
    body,
    hasRooms ? roomsWidth(body.width, longestName, focus) : 0,
  );
  const side = hasRooms ? { rooms } : {};
  if (listRows === 0) return { ...side, list: main };
  const least = LEAST_WIDTH[view];
  if (main.width >= least.list + least.detail) {
    const share = Math.round(main.width * LIST_SHARE[view].beside);
    const [list, detail] = splitAcross(main, Math.max(least.list, share));
    return { ...side, list, detail };
  }
  if (main.width < ROOM_FOR_TWO_PANES.width || main.height < ROOM_FOR_TWO_PANES.height) {
    return focus === 'detail' ? { ...side, detail: main } : { ...side, list: main };
  }
  const most = Math.round(main.height * LIST_SHARE[view].stacked);
  const [list, detail] = splitDown(
    main,
    view === 'Log' ? most : Math.min(most, Math.max(listRows, 3) + 2),
  );
  return { ...side, list, detail };
}

/** The rooms pane widens while it has the focus, so that long names can be told apart. */
function roomsWidth(width: number, longestName: number, focus: PaneName): number {
  const share = focus === 'rooms' ? 0.34 : 0.23;
  return Math.max(17, Math.min(longestName + 9, Math.floor(width * share), 40));
}

function splitAcross(rect: Rect, width: number): [Rect, Rect] {
  return [
    { ...rect, width },
    { ...rect, x: rect.x + width, width: rect.width - width },
  ];
}

export function splitDown(rect: Rect, height: number): [Rect, Rect] {
  return [
    { ...rect, height },
    { ...rect, y: rect.y + height, height: rect.height - height },
  ];
}

/** A box of at most this size, a little above the middle. It fills an area not much wider. */
export function centred(area: Rect, mostWidth: number, mostHeight: number): Rect {
  const width = area.width - mostWidth < 8 ? area.width : mostWidth;
  const height = Math.min(area.height, mostHeight);
  const x = area.x + Math.floor((area.width - width) / 2);
  return { x, y: area.y + Math.floor((area.height - height) / 3), width, height };
}

/** The space for text in a pane: inside its border and a margin at each side. */
export function inside({ x, y, width, height }: Rect): Rect {
  return { x: x + 2, y: y + 1, width: Math.max(1, width - 4), height: Math.max(0, height - 2) };
}

export function contains(rect: Rect, { x, y }: { x: number; y: number }): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/** The first row to show, moved as little as keeps `index` and a row or two around it in sight. */
export function windowTop(top: number, index: number, height: number, total: number): number {
  const margin = height >= 8 ? 2 : Number(height >= 3);
  const following = Math.min(Math.max(top, index + margin - height + 1), index - margin);
  return Math.max(0, Math.min(following, total - height));
}
