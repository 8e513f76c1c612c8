// What can be done with a card short of answering it.

import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import { extendWait } from '../../cards/defaults.ts';
import { EFFECTS } from '../../cards/effects.ts';
import { isAgent, STEERING, senderName } from '../../change/actor.ts';
import { supersedeCard } from '../../change/cards.ts';
import { type Change, changeRoom } from '../../change/change.ts';
import { receiptId } from '../../messages/receipts.ts';
import { type Card, isUndecided, kindOf, waitsOnLead } from '../../room/card.ts';
import { addRemark, answerOf } from '../../room/card-sections.ts';
import { editObjection } from '../../room/edit-row.ts';
import { defineAction } from '../action.ts';
import { note, recordId, roomName, text } from '../inputs.ts';
import { type AnswerOutcome, answerCard } from './answer.ts';

type Sent = { receipt_id: string };

const onCard = { room: roomName, id: recordId };

export const askBack = defineAction({
  verb: 'answer --question',
  summary: 'Ask the lead about a card instead of answering it',
  input: z.object({ ...onCard, text }),
  run: (context, { room, id, text }) =>
    changeRoom(context, room, async (change): Promise<Sent> => {
      const card = await undecidedCard(change, id);
      addRemark(card.doc, 'Q', 'owner', change.at, text);
      change.save(card);
      const how = `It waits for your reply: rooms answer ${room} ${id} --reply "…"`;
      const asked = `Question on ${id}: ${text}\nCard: ${card.title}\n${how}`;
      const message = change.announce({ to: 'lead', kind: 'question', text: asked, about: id });
      return { receipt_id: receiptId(room, message) };
    }),
});

export const replyOnCard = defineAction({
  verb: 'answer --reply',
  summary: "Reply to the owner's question on a card, which returns it to their inbox",
  input: z.object({ ...onCard, text }),
  run: (context, { room, id, text }) =>
    changeRoom(context, room, async (change): Promise<{ id: string }> => {
      const card = await undecidedCard(change, id);
      if (!waitsOnLead(card))
        refuse(`${id} has no question to reply to. See \`rooms show ${room} ${id}\`.`);
      addRemark(card.doc, 'A', senderName(context.actor, room), change.at, text);
      change.save(card);
      extendWait(change, card);
      const reply = `Reply on ${id}: ${text}`;
      change.announce({ to: 'owner', kind: 'answer', text: reply, about: id, quiet: true });
      return { id };
    }),
});

export const stopCall = defineAction({
  verb: 'answer --stop',
  summary: 'Stop a call that is going ahead: choose now, or make it a card that waits',
  input: z.object({ ...onCard, choice: z.optional(text), note }),
  async run(context, { room, id, choice, note }): Promise<Sent | AnswerOutcome> {
    if (choice) return answerCard(context, { room, id, choice, note });
    return changeRoom(context, room, async (change) => {
      const card = await undecidedCard(change, id);
      if (card.status !== 'provisional')
        refuse(`${id} is not going ahead. It waits for your answer.`, 'changed');
      card.doc.setField('status', 'open');
      card.doc.setField('due', '');
      change.save(card);
      const lines = [`${id} is stopped, and waits for the owner's answer.`, `Card: ${card.title}`];
      const text = [...lines, ...(note ? [`Note: ${note}`] : [])].join('\n');
      const message = change.announce({
        to: 'lead',
        kind: 'warning',
        text,
        about: id,
        event: 'stopped',
      });
      return { receipt_id: receiptId(room, message) };
    });
  },
});

export const withdrawCard = defineAction({
  verb: 'withdraw',
  summary: 'Take a card back',
  input: z.object({ ...onCard, reason: text }),
  run: (context, { room, id, reason }) =>
    changeRoom(context, room, async (change): Promise<{ id: string }> => {
      const card = await undecidedCard(change, id);
      if (card.isOwners && !STEERING.includes(context.actor.kind)) {
        refuse(`Only the lead withdraws the owner's cards. Ask with \`rooms tell\`.`, 'forbidden');
      }
      const kind = kindOf(card);
      if (kind.onlyOwnerWithdraws && isAgent(context.actor)) {
        refuse(`Only the owner decides on the ${kind.label}. Leave ${id} to them.`, 'forbidden');
      }
      supersedeCard(change, card, reason);
      await EFFECTS[card.type].onWithdraw?.(change, card);
      const text = `${id} withdrawn: ${reason}`;
      change.announce({ to: 'lead', kind: 'status', text, about: id, event: 'withdrawn' });
      return { id };
    }),
});

async function undecidedCard(change: Change, id: string): Promise<Card> {
  const card = await change.card(id);
  refuseOn(editObjection(change.name, card));
  if (isUndecided(card)) return card;
  const { choice = '?', by = 'hand' } = answerOf(card.doc) ?? {};
  const fate =
    card.status === 'final' ? `is answered already (${choice}, by ${by})` : 'was withdrawn';
  return refuse(`${id} ${fate}. A new card can supersede it.`, 'changed');
}
