import type { Change } from '../change/change.ts';
import { type Item, MERGE_AGAIN } from '../room/item.ts';
import { RESULT_LABELS } from '../room/item-sections.ts';
import { BEHIND } from '../room/landing.ts';
import { RED_BASE, REWORKED_AFTER } from '../room/next-steps.ts';
import { REVIEW_AGAIN } from '../room/review-items.ts';
import type { Room } from '../room/room.ts';

const BLANK_RESULT = RESULT_LABELS.map((label) => `${label}:`).join('\n');

/** A ticked box, and what comes before it on its line. */
export const TICK = /^(\s*(?:[-*+]|\d+[.)])\s*)\[[xX✓]\]/;

/** Clears the Result and the ticks, so that the next report is about the new work. */
export function reopenWork(change: Change, room: Room, item: Item): void {
  const { doc } = item;
  const result = doc.section('Result');
  if (result !== '' && result !== BLANK_RESULT) {
    change.log(item, `cleared its Result, which was:\n${result}`);
    doc.setSection('Result', BLANK_RESULT);
  }
  for (const [index] of doc.lines('Acceptance').entries()) {
    // Each edit moves the lines after it, so they are read again.
    const line = doc.lines('Acceptance')[index];
    if (line && !line.fenced && TICK.test(line.text))
      doc.replaceLines([line], [line.text.replace(TICK, '$1[ ]')]);
  }
  for (const key of [BEHIND, MERGE_AGAIN, RED_BASE, REVIEW_AGAIN, 'verdict'])
    if (doc.field(key)) doc.setField(key, '');
  if (!item.merged) return;
  doc.setField('merged', '');
  const card = room.cards.findLast(({ type }) => type === 'land');
  if (card) doc.setField(REWORKED_AFTER, card.id);
}
