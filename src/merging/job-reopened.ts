// A job closes itself once its land card is answered. After `reopen`, that answer no longer counts.
import type { Brief } from '../room/brief.ts';
import { type Card, isUndecided } from '../room/card.ts';
import type { Room } from '../room/room.ts';

/** On a job's brief: its last land card when it was reopened, or `start` if it had none. */
const REOPENED_AFTER = 'reopened_after';

function lastLandCard({ cards }: Room): Card | undefined {
  return cards.findLast(({ type }) => type === 'land');
}

export function markReopened(brief: Brief, room: Room): void {
  const card = lastLandCard(room);
  // A card that is still open is still the question to answer.
  if (!card || !isUndecided(card)) brief.doc.setField(REOPENED_AFTER, card?.id ?? 'start');
}

/** The job was reopened, and nothing has been put to the owner since. */
export function isKeptOpen(room: Room): boolean {
  return room.brief.doc.field(REOPENED_AFTER) === (lastLandCard(room)?.id ?? 'start');
}

export function currentLandCard(room: Room): Card | undefined {
  return isKeptOpen(room) ? undefined : lastLandCard(room);
}
