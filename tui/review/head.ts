// What to know before reading a diff.
import type { ReviewMaterial } from '../../src/actions/merging/read-review.ts';
import { listed } from '../../src/base/text.ts';
import { bold, type Line, line, toned } from '../text/line.ts';
import { wrapped } from '../text/wrap.ts';

const FLAWS = {
  conflicts: 'What you reviewed conflicted with its new base. Removed markers show where.',
  mixed: 'This includes changes to the base. From version 2.38, git can leave them out.',
};

export function cautionsOf({ whole, rework }: ReviewMaterial, showsRework: boolean): string[] {
  const { uncommitted, unverified } = whole;
  return [
    (showsRework ? rework : whole)?.truncated &&
      'It is too large to show whole. Use git for the rest.',
    showsRework && rework?.flaw && FLAWS[rework.flaw],
    uncommitted.length > 0 && `Not committed, so not shown: ${listed(uncommitted)}.`,
    ...unverified.map(({ id, text }) => `${id} left unverified: ${text}`),
  ].filter((text) => typeof text === 'string');
}

export function headOf(material: ReviewMaterial, showsRework: boolean, width: number): Line[] {
  const { whole, rework } = material;
  const { files, summary } = (showsRework && rework) || whole;
  const size = showsRework ? `Since your review: ${summary}` : summary;
  const nothing = `Nothing has changed${showsRework ? ' since your review' : ''}.`;
  const gate = whole.gate === 'passed' && toned('good', '  ✓ gate passed');
  return [
    ...wrapped(line(bold(files.length > 0 ? size : nothing), gate), width),
    ...cautionsOf(material, showsRework).flatMap((text) =>
      wrapped(text, width, toned('warn', '! ')),
    ),
  ];
}
