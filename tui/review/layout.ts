// Where the review's two panes go.
import type { Rect } from '../state/layout.ts';

const WIDTH_FOR_BOTH = 116;

/** On a narrow screen each has all of it, and the one with the focus is drawn. */
export function reviewLayout(area: Rect): { files: Rect; diff: Rect; showsBoth: boolean } {
  if (area.width < WIDTH_FOR_BOTH) return { files: area, diff: area, showsBoth: false };
  const width = Math.min(56, Math.round(area.width * 0.28));
  const diff = { ...area, x: area.x + width, width: area.width - width };
  return { files: { ...area, width }, diff, showsBoth: true };
}
