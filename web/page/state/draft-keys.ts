// The names that drafts are saved under. Those of a card start with its room and id.
import { cardKey } from './slots.ts';

export type Verb = 'answer' | 'question' | 'stop' | 'message' | 'job';

/** A card, or the box for a room's messages or for jobs. */
type Place = { room: string; id: string };

const ON_A_CARD = /^([^/]+)\/([A-Z]+\d+)(?:\/|$)/;
const LETTERS = '/letters';

/** A question about a card has a draft of its own, so that it never goes as the answer. */
export function draftKeyOf(place: Place, verb: Verb): string {
  return verb === 'question' ? `${cardKey(place)}/question` : cardKey(place);
}

/** The start of the keys of what is chosen and typed for an agent's several questions. */
export function choicesKeyOf(card: Place): string {
  return `${cardKey(card)}/choices/`;
}

export function keysOfQuestion(
  card: Place,
  index: number,
): { lettersKey: string; wordsKey: string } {
  const key = `${choicesKeyOf(card)}${index}`;
  return { lettersKey: key + LETTERS, wordsKey: `${key}/words` };
}

/** Gives nothing for the draft of a message or a job. */
export function cardOfDraft(key: string): Place | undefined {
  const [, room, id] = ON_A_CARD.exec(key) ?? [];
  return room && id ? { room, id } : undefined;
}

/** False for the letters of the options that were tapped. */
export function isTyped(key: string): boolean {
  return !key.endsWith(LETTERS);
}
