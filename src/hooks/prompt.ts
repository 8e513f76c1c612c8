import { MAX_TEXT_LENGTH } from '../actions/inputs.ts';
import type { Told } from '../agents/common/hooks.ts';
import { WAKE_PROMPT } from '../agents/common/prompts.ts';
import { explain } from '../base/errors.ts';
import { OWNER } from '../change/actor.ts';
import type { Context } from '../change/context.ts';
import { isRinging } from '../messages/bell.ts';
import { type ChatAnswer, chatAnswers } from '../sessions/chat-answer.ts';
import { readTurn, writeTurn } from '../sessions/conversation.ts';
import { driverOf } from '../sessions/driver.ts';
import { callerOf, deliver, type HookCaller, mailboxOf } from './caller.ts';

const MOST_ANSWERS = 20;
const NOT_TYPED = '[rooms] That prompt did not come from the keyboard, so it answers no card.';

type Submission = HookCaller & { prompt: string };

/**
 * Records the answers that a prompt to the lead starts with, before the model reads it.
 * Other messages are not handed over here: Esc puts a prompt back in the input box and drops what
 * came with it. They follow at the turn's next hook.
 */
export async function promptSubmitted(context: Context, input: Submission): Promise<Told> {
  const { home, actor } = context;
  const lastHookAt = readTurn(home, input.conversation)?.at ?? 0;
  writeTurn(home, input.conversation, 'busy');
  const member = callerOf(home, input);
  const isOwnersChat =
    member?.role === 'lead' && !member.launch?.oneShot && actor.kind !== 'remote';
  const answers = isOwnersChat ? chatAnswers(input.prompt.slice(0, MAX_TEXT_LENGTH)) : [];
  if (!member || answers.length === 0) return {};
  const { wasTyped } = await driverOf(home, member);
  const submission = { prompt: input.prompt, lastHookAt };
  if (wasTyped && !(await wasTyped(member.conversation, submission, home)))
    return { text: NOT_TYPED };
  const outcomes: string[] = [];
  for (const answer of answers.slice(0, MOST_ANSWERS)) {
    outcomes.push(await record(context, member.room, answer));
  }
  return { text: await deliver(context, member, outcomes.join('\n')) };
}

/** Hands over new messages with a prompt, which may be one that only wakes the member. */
export async function promptSubmittedWithMessages(
  context: Context,
  input: Submission,
): Promise<Told & { isNeedless?: boolean }> {
  const { home } = context;
  const { text: answered } = await promptSubmitted(context, input);
  const member = callerOf(home, input);
  const text = answered ?? (member && (await deliver(context, member)));
  // A wake-up waits in a queue, and a turn in between may have taken the messages.
  const hasUnread = member && isRinging(mailboxOf(home, member).toldFlag);
  const isNeedless = input.prompt === WAKE_PROMPT && !text && !hasUnread;
  if (isNeedless) writeTurn(home, input.conversation, 'idle');
  return { text, isNeedless };
}

async function record(
  context: Context,
  room: string,
  { id, key, note }: ChatAnswer,
): Promise<string> {
  const { answerCard } = await import('../actions/cards/answer.ts');
  try {
    await answerCard(
      { ...context, actor: OWNER },
      { room, id, choice: key, note, source: 'in chat' },
    );
    return `[rooms] The owner's answer, ${id} ${key}, is recorded. Do not record it again.`;
  } catch (error) {
    return `[rooms] ${id} ${key} was not recorded. Tell the owner why: ${explain(error)}`;
  }
}
