// What the owner's answer does on a land, budget or team card.
import type { Card } from '../../room/card.ts';
import type { Context } from '../context.ts';

export type CardAnswer = { room: string; card: Card; choice: string };

/**
 * Runs before the answer is written, outside the room's lock. Refusing leaves the card open.
 * @returns A sentence on what was done, for the lead and the owner.
 */
export async function beforeAnswer(
  _context: Context,
  _answer: CardAnswer,
): Promise<string | undefined> {
  return undefined;
}

/** Runs once the answer is recorded. */
export async function afterAnswer(_context: Context, _answer: CardAnswer): Promise<void> {}
