// What the owner had typed on a card that was then settled elsewhere.
import { cardOfDraft, isTyped } from './draft-keys.ts';
import { allDrafts, setDraft } from './drafts.ts';
import { keepAsRefused, outbox, outgoingFor } from './outbox.ts';
import { cardKey, type Entry } from './slots.ts';

/**
 * Call it when the cards that have gone leave the screen, and their text boxes with them.
 * @param shown What was on screen until now. It has the cards' titles.
 */
export function rescueDrafts(open: Entry[], shown: Entry[]): void {
  for (const [draftKey, text] of allDrafts()) {
    const card = cardOfDraft(draftKey);
    if (!card) continue;
    const key = cardKey(card);
    const reply = outgoingFor(outbox.value, key);
    const isOnItsWay = reply && !reply.repliedAt;
    if (isOnItsWay || open.some((entry) => entry.key === key)) continue;
    setDraft(draftKey, '');
    const hasAnswered = reply?.verb === 'answer' && reply.state === 'sent';
    if (hasAnswered || !isTyped(draftKey) || !text.trim()) continue;
    const entry = shown.find((each) => each.key === key);
    const title = entry && entry.kind !== 'alarm' ? entry.card.title : `${card.id} in ${card.room}`;
    keepAsRefused({ ...card, title }, text, 'Its card left the inbox before you sent this.');
  }
}
