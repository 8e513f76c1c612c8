import { refuse } from '../base/errors.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Card, waitsOnLead } from '../room/card.ts';
import { addRemark } from '../room/card-sections.ts';
import { staleWording } from './agreement.ts';

/** Refuses the owner's yes to a document that has changed, and hands its card to the lead. */
export async function requireSameWording(
  context: Context,
  room: string,
  { id }: Card,
): Promise<undefined> {
  // A lead that relays the yes is told what to do by the refusal itself.
  if (context.actor.kind !== 'owner') return;
  const cause = await changeRoom(context, room, async (change) => {
    const card = await change.card(id);
    const stale = await staleWording(change, card);
    if (!stale || waitsOnLead(card)) return stale?.cause;
    const request = `${stale.cause} Please put it to me again.`;
    addRemark(card.doc, 'Q', 'owner', change.at, request);
    change.save(card);
    change.announce({ to: 'lead', kind: 'question', text: `${request}\n${stale.fix}`, about: id });
    return stale.cause;
  });
  if (cause) refuse(`${cause} The lead is asked to put it to you again.`, 'changed');
}
