import type { Page } from '../overlays/overlays.ts';
import { keyFor } from '../terminal/keymap.ts';
import { faint, fitted, keyCap, type Line, line, span, toned } from '../text/line.ts';
import { stacked, wrapped } from '../text/wrap.ts';
import { type Group, shownKeys } from './binding.ts';

const WIDTH_FOR_TWO_COLUMNS = 96;

/** Keys by group. What has no key is left to the palette. */
export function helpPage(table: Group[], keyFaults: string[], width: number): Page {
  const faults = keyFaults.flatMap((fault) => wrapped(fault, width, toned('warn', '! ')));
  const columnWidth = width >= WIDTH_FOR_TWO_COLUMNS ? Math.floor((width - 4) / 2) : width;
  const blocks = table.map((group) => groupLines(group, columnWidth));
  const titles = {
    title: line('Keys'),
    badge: line(faint('more commands under '), keyCap(keyFor(':'))),
  };
  if (columnWidth === width) return { ...titles, lines: stacked(faults, ...blocks) };

  const half = stacked(...blocks).length / 2;
  const split = blocks.findIndex(
    (_, index) => stacked(...blocks.slice(0, index)).length >= half - 2,
  );
  const [left, right] = [stacked(...blocks.slice(0, split)), stacked(...blocks.slice(split))];
  const lines = Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
    line(fitted(left[row], columnWidth + 4), right[row]),
  );
  return { ...titles, lines: stacked(faults, lines) };
}

function groupLines({ title, bindings }: Group, width: number): Line[] {
  const keyWidth = Math.max(5, ...bindings.map((binding) => shownKeys(binding).length)) + 2;
  const rows = bindings
    .filter((binding) => shownKeys(binding) !== '')
    .flatMap((binding) => {
      const { keys, label, where } = binding;
      const shownAs = shownKeys(binding);
      const isShared = keys[0] === 'Enter' && where;
      const keyColumn =
        width < 40
          ? fitted(keyCap(shownAs.split(' ')[0] ?? ''), 7)
          : fitted(keyCap(shownAs), keyWidth);
      return wrapped(line(label, isShared && faint(` (on ${where})`)), width, keyColumn);
    });
  return rows.length > 0 ? [[span(title, { bold: true })], ...rows] : [];
}
