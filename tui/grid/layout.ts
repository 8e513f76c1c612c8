import type { Rect } from '../state/layout.ts';

export type Shape = { columns: number; rows: number };

const SMALLEST_CELL = { width: 38, height: 10 };

/** A cell reads best at about this many columns to each row. */
const CELL_ASPECT = 4;

/** The shape with the largest cells that holds them all, or else as many as fit. */
export function shapeFor(count: number, { width, height }: Rect): Shape {
  const most = {
    columns: Math.max(1, Math.floor(width / SMALLEST_CELL.width)),
    rows: Math.max(1, Math.floor(height / SMALLEST_CELL.height)),
  };
  const sizeOf = ({ columns, rows }: Shape) =>
    Math.min(width / columns / CELL_ASPECT, height / rows);
  const shapes = Array.from({ length: most.columns }, (_, index) => ({
    columns: index + 1,
    rows: Math.max(1, Math.ceil(count / (index + 1))),
  }));
  return (
    shapes.filter(({ rows }) => rows <= most.rows).sort((a, b) => sizeOf(b) - sizeOf(a))[0] ?? most
  );
}

/** The cells share the area with nothing left over. */
export function cellAt(index: number, { columns, rows }: Shape, area: Rect): Rect {
  const left = (column: number) => Math.round((column * area.width) / columns);
  const top = (row: number) => Math.round((row * area.height) / rows);
  const [column, row] = [index % columns, Math.floor(index / columns)];
  return {
    x: area.x + left(column),
    y: area.y + top(row),
    width: left(column + 1) - left(column),
    height: top(row + 1) - top(row),
  };
}
