// Where a landing stands between the owner's yes and the base branch.
import type { Card } from './card.ts';
import type { Room } from './room.ts';

/** On a card that has a yes and has not landed: its stage, and the cause of that. */
export const LANDING = 'landing';
export const LANDING_NOTE = 'landing_note';

/**
 * - `queued`: it waits for its turn, or for the gate.
 * - `held`: something outside the work is in the way, and rooms keeps trying.
 * - `returned`: the work needs a fix, after which the yes may still stand.
 * - `lapsed`: the yes no longer counts.
 */
const STAGES = ['queued', 'held', 'returned', 'lapsed'] as const;
export type LandingStage = (typeof STAGES)[number];

/** On a job's item: the `room/card` that it conflicts with, and whose answer it waits for. */
export const BEHIND = 'behind';

export function stageOf({ status, doc }: Card): LandingStage | undefined {
  return status === 'final' ? STAGES.find((stage) => stage === doc.field(LANDING)) : undefined;
}

export function isInLine(card: Card): boolean {
  return stageOf(card) === 'queued' || stageOf(card) === 'held';
}

/** Closing a room calls off its landing. An undo needs no open room. */
export function landingsInLine({ cards, brief }: Room): Card[] {
  return cards.filter((card) => isInLine(card) && (!brief.closed || card.type === 'undo'));
}

/** The card that a finished job waits behind. */
export function cardAhead({ items }: Room): { room: string; id: string } | undefined {
  const field = items.find(({ merged, doc }) => merged && doc.field(BEHIND))?.doc.field(BEHIND);
  const [room, id] = field?.split('/') ?? [];
  return room && id ? { room, id } : undefined;
}

/** One sentence for the receipt and the status. */
export function describeStage(card: Card): string | undefined {
  const { id, doc } = card;
  const [base, note] = [doc.field('base'), doc.field(LANDING_NOTE)];
  const stage = stageOf(card);
  const sentences = {
    queued: `${id} has your yes, and lands on ${base} in its turn, once the gate passes there.`,
    held: `${id} has your yes, but cannot land yet. ${note}`,
    returned: `${id} has not landed. ${note} Your yes stands if the change stays the same.`,
    lapsed: `${id} did not land. ${note}`,
  };
  return stage && sentences[stage];
}
