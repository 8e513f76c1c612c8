// Which words differ between a removed line and the line that took its place.
import { diffArrays } from 'diff';
import type { CodeLine, Hunk } from './patch.ts';
import type { Stretch } from './syntax.ts';

const WORD = /[\p{L}\p{N}\p{M}_]+|\s+|./gu;
const MOST_EDITS = 60;
const LONGEST_LINE = 20_000;
/** Lines that share less than this are different lines, and marking most of both says nothing. */
const LEAST_SHARED = 0.4;
/** How far from its own place a line's counterpart is looked for. */
const NEARBY = [0, 1, -1, 2, -2, 3, -3];

const marked = new WeakMap<CodeLine, Stretch[]>();

export function changedWordsOf(hunk: Hunk, line: CodeLine): Stretch[] {
  if (line.sign === ' ') return [];
  if (!marked.has(line)) {
    const [best] = candidatesFor(hunk, line)
      .map((other) => compare(line, other))
      .sort((a, b) => b.shared - a.shared);
    marked.set(line, best && best.shared >= LEAST_SHARED ? best.stretches : []);
  }
  return marked.get(line) ?? [];
}

/** The lines on the other side of the same change, at about the same place in it. */
function candidatesFor({ lines }: Hunk, line: CodeLine): CodeLine[] {
  let start = lines.indexOf(line);
  let end = start;
  while ((lines[start - 1]?.sign ?? ' ') !== ' ') start--;
  while ((lines[end]?.sign ?? ' ') !== ' ') end++;
  const change = lines.slice(start, end);
  const place = change.filter(({ sign }) => sign === line.sign).indexOf(line);
  const others = change.filter(({ sign }) => sign !== line.sign);
  // Where as many lines came as went, each took the place of its opposite.
  const offsets = others.length * 2 === change.length ? [0] : NEARBY;
  return offsets.flatMap((offset) => others[place + offset] ?? []);
}

function compare(line: CodeLine, other: CodeLine): { shared: number; stretches: Stretch[] } {
  const longest = Math.max(line.shown.trim().length, other.shown.trim().length);
  const stretches: Stretch[] = [];
  if (longest > LONGEST_LINE) return { shared: 0, stretches };
  const wordsOf = ({ shown }: CodeLine): string[] => shown.match(WORD) ?? [];
  const parts = diffArrays(wordsOf(other), wordsOf(line), { maxEditLength: MOST_EDITS }) ?? [];
  const style = { tint: line.sign === '+' ? 'addedWord' : 'removedWord' } as const;
  let [from, same] = [0, 0];
  for (const { value, added } of parts.filter(({ removed }) => !removed)) {
    const text = value.join('');
    const isGap = text === ' ' && stretches.at(-1)?.to === from && parts.at(-1)?.value !== value;
    if (added || isGap) stretches.push({ from, to: from + text.length, style });
    else same += text.trim().length;
    from += text.length;
  }
  const isSpacing = line.code.trim() === other.code.trim();
  return { shared: isSpacing ? 1 : same / longest, stretches };
}
