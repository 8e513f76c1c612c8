import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { withLock } from '../../base/locks.ts';
import { listed } from '../../base/text.ts';
import { clock } from '../../base/time.ts';
import { EFFECTS } from '../../cards/effects.ts';
import { type Answered, recordAnswer } from '../../cards/record-answer.ts';
import { confirmEdit, restoreHold } from '../../cards/settle-edit.ts';
import { kindIn } from '../../change/actor.ts';
import { signerName } from '../../change/cards.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { receiptId } from '../../messages/receipts.ts';
import { splitId } from '../../record/layout.ts';
import {
  type Card,
  choicesOf,
  isUndecided,
  isYes,
  kindOf,
  letterOf,
  versionOf,
  wordsTakenBy,
} from '../../room/card.ts';
import { type Answer, answerOf, RELAYED } from '../../room/card-sections.ts';
import {
  answerInFile,
  CONFIRM_KEY,
  editOptions,
  editVersion,
  RESTORE_KEY,
} from '../../room/edit-row.ts';
import { type EditedHold, isEdited } from '../../room/hand-edit.ts';
import { asKind, humanName, loadRecord } from '../../room/load.ts';
import { cardsLeftOpen, isAnsweredByHand } from '../../snapshot/open-cards.ts';
import { locks } from '../../state/locks.ts';
import { defineAction } from '../action.ts';
import { note, recordId, roomName, text } from '../inputs.ts';

const answerInput = z.object({
  room: roomName,
  id: recordId,
  /** An option's letter, or `note` to answer in the note's words. */
  choice: text,
  note,
  /** For an agent that asks several questions: letters or words for each, in place of `choice`. */
  answers: z.optional(z.array(text)),
  /** The owner's words, when the lead relays an answer. */
  quote: note,
  /** The `version` or `updated` of the card that was seen. If it differs, the answer is refused. */
  ifMatch: z.optional(z.string()),
  source: z.optional(z.enum(['in chat'])),
});

type AnswerInput = z.output<typeof answerInput>;

/** The first answer stands: a later one is told what it was. */
export type AnswerOutcome = Answered | { already: true; id: string; choice: string; by: string };

export const answerCard = defineAction({
  verb: 'answer',
  summary: 'Answer a card',
  input: answerInput,
  async run(context, input): Promise<AnswerOutcome> {
    const { room, id } = input;
    if (splitId(id)?.prefix === 'Q') return answerAgent(context, input);
    if (input.answers) refuse(`${id} takes one answer. Give any words with --note "…".`, 'usage');
    const record = await loadRecord(context.home, room, id);
    const choice = letterOf(input.choice);
    const isOnEdit = choice === CONFIRM_KEY || choice === RESTORE_KEY || record.kind !== 'card';
    if (!isOnEdit || !isEdited(record))
      return answerOwnQuestion(context, asKind(record, 'card'), input);

    requireSettleable(context, record, input);
    const written = choice === CONFIRM_KEY && answerInFile(record);
    if (!written) return settleEdit(context, input);
    const confirmed = { room, id, choice: written.choice, note: input.note ?? written.note };
    return answerOwnQuestion(context, asKind(record, 'card'), confirmed);
  },
});

function answerOwnQuestion(
  context: Context,
  card: Card,
  input: AnswerInput,
): Promise<AnswerOutcome> {
  const { onYes, afterAnswer } = EFFECTS[card.type];
  if (!onYes && !afterAnswer) return write(context, input);
  // A yes that lands or approves something must not run twice at once.
  const lock = locks.answer(context.home, input.room, card.id);
  return withLock(lock, () => answerWithEffects(context, input));
}

function settleEdit(context: Context, input: AnswerInput): Promise<Answered> {
  return changeRoom(context, input.room, async (change) => {
    await change.room();
    const hold = await change.record(input.id);
    if (!isEdited(hold))
      refuse(`The edit to ${hold.id} is settled. See \`rooms inbox\`.`, 'changed');
    requireSettleable(context, hold, input);
    const choice = letterOf(input.choice);
    const { effect, message } =
      choice === CONFIRM_KEY ? await confirmEdit(change, hold) : restoreHold(change, hold);
    const receipt_id = receiptId(input.room, message);
    return { already: false, id: hold.id, choice, by: humanName(context.home), receipt_id, effect };
  });
}

function requireSettleable({ actor }: Context, hold: EditedHold, input: AnswerInput): void {
  const { id } = hold;
  if (actor.kind !== 'owner') {
    refuse(`Only the owner confirms or undoes the edit to ${id}. Leave it to them.`, 'forbidden');
  }
  if (input.ifMatch !== undefined && input.ifMatch !== editVersion(hold)) {
    refuse(`${id} changed since you saw it. Read it again, then answer.`, 'changed');
  }
  const keys = editOptions(hold).map(({ key }) => key);
  if (keys.includes(letterOf(input.choice))) return;
  refuse(`"${input.choice.slice(0, 40)}" is no option of ${id}. Choose ${listed(keys, 'or')}.`);
}

/** An agent's permission prompt or question is answered like a card, but lives with its session. */
async function answerAgent(context: Context, input: AnswerInput): Promise<Answered> {
  const { answerPrompt } = await import('./answer-prompt.ts');
  const choice = letterOf(input.choice);
  const key = /^[a-z]$/.test(choice) ? choice : undefined;
  const { answers } = input;
  const text = key || answers || choice === 'note' ? input.note : input.choice;
  const { id, receipt } = await answerPrompt(context, {
    room: input.room,
    id: input.id,
    key,
    text,
    answers,
  });
  return {
    already: false,
    id,
    choice: key ?? 'note',
    by: humanName(context.home),
    receipt_id: receipt,
  };
}

async function answerWithEffects(context: Context, input: AnswerInput): Promise<AnswerOutcome> {
  const { room, id } = input;
  const card = asKind(await loadRecord(context.home, room, id), 'card');
  if (!isAnswerable(context, room, card)) return write(context, input);

  const { onYes, afterAnswer } = EFFECTS[card.type];
  const { choice } = checkedAnswer(context, card, input);
  const inner = { ...context, requestId: undefined };
  if (!isYes(card, choice)) await EFFECTS[card.type].onNo?.(inner, room, card);
  const effect = isYes(card, choice) ? await onYes?.(inner, room, card, choice) : undefined;
  const outcome = await write(context, { ...input, ifMatch: undefined }, effect);
  await afterAnswer?.(inner, room);
  return outcome;
}

function write(context: Context, input: AnswerInput, effect?: string): Promise<AnswerOutcome> {
  return changeRoom(context, input.room, async (change) => {
    const card = await change.card(input.id);
    if (isAnswerable(context, input.room, card)) {
      return recordAnswer(change, card, checkedAnswer(context, card, input), effect);
    }
    if (card.status === 'superseded')
      refuse(`${card.id} was withdrawn. See \`rooms inbox\`.`, 'changed');
    const { choice = '', by = '' } = answerOf(card.doc) ?? {};
    return { already: true, id: card.id, choice, by };
  });
}

function isAnswerable({ home }: Context, room: string, card: Card): boolean {
  return isUndecided(card) || isAnsweredByHand(card, new Set(cardsLeftOpen(home, room)));
}

function requireUnchanged(card: Card, seen: string | undefined): void {
  if (seen === undefined || [versionOf(card.doc), card.doc.field('updated')].includes(seen)) return;
  refuse(`${card.id} changed since you saw it. Read it again, then answer.`, 'changed');
}

function checkedAnswer(context: Context, card: Card, input: AnswerInput): Answer {
  const speaker = speakerOf(context, card, input);
  requireUnchanged(card, input.ifMatch);
  return { ...choiceOf(card, input), ...speaker, at: clock(context.now()) };
}

export function speakerOf(
  context: Context,
  card: Card,
  { room, quote, source }: Pick<AnswerInput, 'room' | 'quote' | 'source'>,
): Pick<Answer, 'by' | 'source' | 'quote'> {
  const kind = kindIn(context.actor, room);
  const by = humanName(context.home).replace(/[·"\s]+/g, ' ');
  if (kind === 'owner') return { by, source, quote };
  if (!card.isOwners) return { by: signerName(context, room), quote };
  if (kindOf(card).answeredBy === 'owner') {
    refuse(
      `Only the owner answers ${card.id}. Ask them to, in \`rooms\` or on the page.`,
      'forbidden',
    );
  }
  if (kind !== 'lead')
    refuse(`${card.id} is the owner's to answer. Leave it to them.`, 'forbidden');
  if (!quote?.trim()) {
    refuse(`${card.id} is the owner's. If they told you, add --quote "their words".`, 'forbidden');
  }
  return { by, source: RELAYED, quote };
}

function choiceOf(card: Card, input: AnswerInput): Pick<Answer, 'choice' | 'note'> {
  const keys = choicesOf(card).map(({ key }) => key);
  const choice = letterOf(input.choice);
  const remark = input.note?.trim() ? input.note : undefined;
  if (keys.includes(choice)) return { choice, note: remark };

  if (choice === 'note' && wordsTakenBy(card) === 'answer') {
    const words = remark ?? input.quote;
    return words ? { choice, note: words } : refuse('Give the words with --note "…".', 'usage');
  }
  if (keys.length === 0 && choice.length > 1 && !remark)
    return { choice: 'note', note: input.choice };
  const fix = keys.length > 0 ? `Choose ${listed(keys, 'or')}.` : 'Answer with: note --note "…".';
  return refuse(`"${input.choice.slice(0, 40)}" is no option of ${card.id}. ${fix}`);
}
