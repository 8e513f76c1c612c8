import { type AnswerOutcome, answerCard } from '../../../src/actions/cards/answer.ts';
import { askBack, replyOnCard, stopCall } from '../../../src/actions/cards/discuss.ts';
import { refuse } from '../../../src/base/errors.ts';
import { printable } from '../../../src/base/text.ts';
import type { Context } from '../../../src/change/context.ts';
import { isInLine } from '../../../src/room/landing.ts';
import { loadRoom } from '../../../src/room/load.ts';
import { defineCommand, type Report } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Answer a card, or ask or reply on it',
  details:
    "The choice is an option's letter, or `note` to answer in words. The first answer stands. " +
    "For an agent's permission prompt, a allows, b denies, and c, d and e allow it for the session, the room or the repo. " +
    'For a record that was edited by hand, r restores it and y confirms the edit. ' +
    'When an agent asks several questions, give a choice for each: letters, or words in quotes.',
  args: ['room', 'id', 'choice...'],
  flags: {
    note: { value: 'text', help: 'a remark with the answer, or the answer itself after `note`' },
    quote: { value: 'text', help: "the owner's words, when the lead records a spoken answer" },
    question: { value: 'text', help: 'ask the lead instead; the card waits for the reply' },
    reply: { value: 'text', help: "the lead's reply to that question" },
    stop: { help: 'stop a call that is going ahead, and keep it as an open card' },
  },
  examples: [
    'rooms answer export D02 a',
    'rooms answer search A01 note --note "the slow ones"',
    'rooms answer export Q03 b a,c',
  ],
  async run(context, { room, id, choice: choices }, { note, quote, question, reply, stop }) {
    const [choice] = choices;
    const ways = [choice ?? (stop || undefined), question, reply].filter(
      (way) => way !== undefined,
    );
    if (ways.length !== 1) refuse('Give one of: a choice, --question, --reply, --stop.', 'usage');
    const card = { room, id };
    const name = id.toUpperCase();
    if (question !== undefined) {
      const sent = await askBack(context, { ...card, text: question });
      return { json: sent, text: `${name}: asked; it waits for the lead's reply` };
    }
    if (reply !== undefined) {
      const sent = await replyOnCard(context, { ...card, text: reply });
      return { json: sent, text: `${name}: replied; it is back with the owner` };
    }
    if (choice !== undefined) {
      const answers = choices.length > 1 ? choices : undefined;
      const outcome = await answerCard(context, { ...card, choice, answers, note, quote });
      return report(await withLanding(context, room, outcome), answers?.join(' '));
    }
    const stopped = await stopCall(context, { ...card, note });
    return { json: stopped, text: `${name}: stopped; it waits for your answer` };
  },
});

/** Exit code 0 means that it landed, in a terminal too: `rooms answer … && git push`. */
async function withLanding(context: Context, room: string, outcome: AnswerOutcome) {
  if (outcome.already || !outcome.effect) return outcome;
  // The answer may have confirmed that its card is deleted.
  const card = (await loadRoom(context.home, room)).records.get(outcome.id);
  if (card?.kind !== 'card' || !isInLine(card)) return outcome;
  context.progress(outcome.effect);
  const { awaitLanding } = await import('../../../src/merging/await-landing.ts');
  return { ...outcome, effect: await awaitLanding(context, room, card.id) };
}

function report(outcome: AnswerOutcome, several?: string): Report {
  const { id, choice, by } = outcome;
  if (outcome.already)
    refuse(`${id} is already answered: ${choice}, by ${by}. The first answer stands.`);
  const effect = outcome.effect ? ` ${printable(outcome.effect)}` : '';
  return { json: outcome, text: `${id}: answered ${printable(several ?? choice)}.${effect}` };
}
