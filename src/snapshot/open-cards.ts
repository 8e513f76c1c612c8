// Remembers which of the owner's cards rooms left undecided. One that has an answer all the same
// was edited by hand.

import type { Document } from '../record/document.ts';
import type { Home } from '../record/home.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { humanName } from '../room/load.ts';
import { parseRecord } from '../room/parse-record.ts';
import { openCardFile } from '../state/files/records.ts';

export function trackOpenCard(home: Home, room: string, file: string, doc: Document): void {
  if (!file.startsWith('decisions/')) return;
  const card = parseRecord(file, doc.toBytes(), humanName(home));
  if (card.kind !== 'card') return;
  const mark = openCardFile(home, room, card.id);
  if (card.isOwners && isUndecided(card)) mark.write('');
  else mark.remove();
}

export function cardsLeftOpen(home: Home, room: string): string[] {
  return openCardFile.list(home, room);
}

export function isAnsweredByHand(card: Card, leftOpen: string[]): boolean {
  return card.status === 'final' && leftOpen.includes(card.id);
}
