import type { Change } from '../change/change.ts';
import { receiptId } from '../messages/receipts.ts';
import { type Card, choicesOf, kindOf } from '../room/card.ts';
import { type Answer, addAnswer } from '../room/card-sections.ts';
import { EFFECTS } from './effects.ts';

export type Answered = {
  already: false;
  id: string;
  choice: string;
  by: string;
  receipt_id: string;
  /** What the answer did besides being recorded, such as agreeing the PRD. */
  effect?: string;
};

/** Writes an answer that has been checked, does what follows from it, and tells the lead. */
export async function recordAnswer(
  change: Change,
  card: Card,
  answer: Answer,
  effectSoFar?: string,
): Promise<Answered> {
  const { id, title } = card;
  const { choice, by, note } = answer;
  const staysOpen = choice === kindOf(card).staysOpenOn;
  if (!staysOpen) card.doc.setField('status', 'final');
  addAnswer(card.doc, answer);
  change.save(card);

  const effect = staysOpen
    ? 'The card stays open.'
    : (effectSoFar ?? (await EFFECTS[card.type].withAnswer?.(change, card, answer)));
  const label = choicesOf(card).find(({ key }) => key === choice)?.label;
  const lines = [
    label === undefined ? `${id} answered: ${note}` : `${id} answered ${choice}) ${label}`,
    `Card: ${title}`,
    label !== undefined && note && `Note: ${note}`,
    answer.quote && `The owner's words: ${answer.quote}`,
    effect,
  ];
  const text = lines.filter(Boolean).join('\n');
  const message = change.announce({
    to: 'lead',
    kind: 'decision',
    text,
    about: id,
    event: 'answered',
    card: { title, choice },
  });
  return { already: false, id, choice, by, receipt_id: receiptId(change.name, message), effect };
}
