// Version 0.1.0 kept only a mark for each of the owner's open cards. One that has an answer all the
// same was edited by hand before the upgrade. It holds nothing, and the owner may still answer it.

import type { Home } from '../record/home.ts';
import type { Card } from '../room/card.ts';
import { openCardFile } from '../state/files/records.ts';

export function cardsLeftOpen(home: Home, room: string): string[] {
  return openCardFile.list(home, room);
}

export function isAnsweredByHand(card: Card, leftOpen: ReadonlySet<string>): boolean {
  return card.status === 'final' && leftOpen.has(card.id);
}
