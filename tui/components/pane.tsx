import type { ReactNode } from 'react';
import type { Entry } from '../entries/entry.ts';
import type { Rect } from '../state/layout.ts';
import {
  blank,
  clipped,
  fitted,
  type Line,
  line,
  restyled,
  type Span,
  span,
  widthOf,
} from '../text/line.ts';
import { At, Rows } from './rows.tsx';

export type PaneProps = {
  rect: Rect;
  title: Line;
  /** At the right of the top border, when there is room. */
  badge?: Line;
  /** At the right of the bottom border. */
  footnote?: Line;
  isFocused: boolean;
  /** What is in sight. */
  lines: Line[];
  /** The index in `lines` of the selected row. */
  selected?: number;
  /** For the scroll bar: how far down `lines` start, how many there are in all, and how many fit. */
  extent?: { top: number; total: number; height: number };
};

/** What each kind of detail pane takes. */
export type DetailProps<Shown = Entry> = { rect: Rect; entry: Shown; isFocused: boolean };

/** A bordered box of rows, with its titles in the border. */
export function Pane({
  rect,
  title,
  badge,
  footnote,
  isFocused,
  lines,
  selected,
  extent,
}: PaneProps): ReactNode {
  const edge = (text: string) => span(text, { tone: isFocused ? 'accent' : 'faint' });
  const [side, thumb] = [edge('│'), edge('┃')];
  const isOnThumb = thumbOf(extent);
  const body = Array.from({ length: rect.height - 2 }, (_, row) => {
    const content = fitted(lines[row], rect.width - 4);
    const padded =
      row === selected ? highlighted(content, isFocused) : [blank(1), ...content, blank(1)];
    return [side, ...padded, isOnThumb(row) ? thumb : side];
  });
  const rows = [
    line(
      edge('╭'),
      border(edge, restyled(title, { bold: isFocused }), badge, rect.width - 2),
      edge('╮'),
    ),
    ...body,
    line(edge('╰'), border(edge, [], footnote, rect.width - 2), edge('╯')),
  ];
  return (
    <At rect={rect}>
      <Rows lines={rows} width={rect.width} />
    </At>
  );
}

/** The selected row: a coloured bar in the focused pane, and only a mark in the others. */
export function highlighted(content: Line, isFocused: boolean): Line {
  const row = line(span('▌', { tone: 'accent' }), content, blank(1));
  return restyled(row, isFocused ? { selected: true } : { bold: true });
}

function border(edge: (text: string) => Span, left: Line, right: Line = [], width: number): Line {
  const spaced = (label: Line) => (widthOf(label) > 0 ? line(' ', label, ' ') : []);
  const start = spaced(clipped(left, width - 3));
  const end = widthOf(start) + widthOf(right) + 3 <= width ? spaced(right) : [];
  return line(start, edge('─'.repeat(Math.max(0, width - widthOf(start) - widthOf(end)))), end);
}

function thumbOf(extent: PaneProps['extent']): (row: number) => boolean {
  if (!extent || extent.total <= extent.height) return () => false;
  const { top, total, height } = extent;
  const size = Math.max(1, Math.floor((height * height) / total));
  const start = Math.round((top / (total - height)) * (height - size));
  return (row) => row >= start && row < start + size;
}

/** A footnote that says how much is out of sight. */
export function moreBelow({ top, total, height }: NonNullable<PaneProps['extent']>): Line {
  const hidden = total - top - height;
  return line(hidden > 0 && span(`↓ ${hidden} more`, { tone: 'faint' }));
}
