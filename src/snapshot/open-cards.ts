// Remembers which of the owner's cards rooms left undecided. One that has an answer all the same
// was edited by hand.
import { rmSync } from 'node:fs';
import { listFolder, writeAtomically } from '../base/files.ts';
import { roomState } from '../base/paths.ts';
import type { Document } from '../record/document.ts';
import type { Home } from '../record/home.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { humanName } from '../room/load.ts';
import { parseRecord } from '../room/parse-record.ts';

export function trackOpenCard(home: Home, room: string, file: string, doc: Document): void {
  if (!file.startsWith('decisions/')) return;
  const card = parseRecord(file, doc.toBytes(), humanName(home));
  if (card.kind !== 'card') return;
  const mark = roomState(home, room, 'open-cards', card.id);
  if (card.isOwners && isUndecided(card)) writeAtomically(mark, '', { durable: false });
  else rmSync(mark, { force: true });
}

export function cardsLeftOpen(home: Home, room: string): string[] {
  return listFolder(roomState(home, room, 'open-cards'));
}

export function isAnsweredByHand(card: Card, leftOpen: string[]): boolean {
  return card.status === 'final' && leftOpen.includes(card.id);
}
