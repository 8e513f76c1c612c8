// What the owner had typed on a card that was then settled elsewhere.
import { allDrafts, setDraft } from './drafts.ts';
import { keepAsRefused, outbox, outgoingFor } from './outbox.ts';
import { cardKey, type Entry } from './slots.ts';

/** A card's drafts start with its room and id. Boxes for messages and jobs have no such id. */
const ON_A_CARD = /^([^/]+)\/([A-Z]+\d+)(?:\/|$)/;

/**
 * Call it when the cards that have gone leave the screen, and their text boxes with them.
 * @param shown What was on screen until now. It has the cards' titles.
 */
export function rescueDrafts(open: Entry[], shown: Entry[]): void {
  for (const [draftKey, text] of allDrafts()) {
    const [, room, id] = ON_A_CARD.exec(draftKey) ?? [];
    if (!room || !id) continue;
    const key = cardKey({ room, id });
    const reply = outgoingFor(outbox.value, key);
    const isOnItsWay = reply && !reply.repliedAt;
    if (isOnItsWay || open.some((entry) => entry.key === key)) continue;
    setDraft(draftKey, '');
    const hasAnswered = reply?.verb === 'answer' && reply.state === 'sent';
    if (hasAnswered || draftKey.endsWith('/letters') || !text.trim()) continue;
    const entry = shown.find((each) => each.key === key);
    const title = entry && entry.kind !== 'alarm' ? entry.card.title : `${id} in ${room}`;
    keepAsRefused({ room, id, title }, text, 'Its card left the inbox before you sent this.');
  }
}
