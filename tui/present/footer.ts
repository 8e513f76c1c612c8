// How the footer shares its width between what just happened and the keys that apply.
import { joined, type Line, spread, widthOf } from '../text/line.ts';

/** The last of a footer's hints is help, or the way out. */
export type Hint = { text: Line; isNextStep?: boolean };

const GAP = 3;

/** The keys go beside what is said, or under it where that would crowd out a next step. */
export function footerLines(said: Line[], hints: Hint[], width: number): Line[] {
  if (said.every((row) => widthOf(row) === 0)) return [fitting(hints, width)];
  const beside = said.length > 1 ? 0 : width - widthOf(said[0] ?? []) - GAP;
  const needed = hints.filter((hint) => hint.isNextStep || hint === hints.at(-1));
  if (needed.length > 1 && widthOf(textOf(needed)) > beside) {
    return [...said, fitting(hints, width)];
  }
  return said.map((row) => spread(row, fitting(hints, beside), width));
}

/** In their own order. They are dropped from the end, next steps after the rest, and help last. */
function fitting(hints: Hint[], width: number): Line {
  const byWorth = [
    ...hints.slice(-1),
    ...hints.slice(0, -1).sort((a, b) => Number(!a.isNextStep) - Number(!b.isNextStep)),
  ];
  for (let count = hints.length; count > 0; count--) {
    const shown = textOf(hints.filter((hint) => byWorth.indexOf(hint) < count));
    if (widthOf(shown) <= width) return shown;
  }
  return [];
}

function textOf(hints: Hint[]): Line {
  return joined(
    hints.map(({ text }) => text),
    '  ',
  );
}
