// What every hook's action shares. Inputs and results are plain JSON, so they can cross a broker.
import * as z from 'zod/mini';
import type { Context } from '../change/context.ts';
import { isRinging } from '../messages/bell.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import { isHeld } from '../seats/replies.ts';
import { memberBoundTo, setFlag } from '../sessions/conversation.ts';
import { type Conversation, type Member, recordEvent } from '../sessions/member.ts';
import { promptsOf } from '../sessions/prompts.ts';

/** Agent programs cut a hook's text at this length. */
export const HOOK_TEXT_LENGTH = 10_000;

/** How long an action may wait before it has its hook call again. */
export const LONG_POLL_MS = 1000;

export const callerInputs = { conversation: z.string(), pid: z.optional(z.int()) };

export type Caller = Member & { conversation: Conversation };

/** The member whose hook this is. A second process on the same conversation is nobody. */
export function callerOf(
  home: Home,
  input: { conversation: string; pid?: number },
): Caller | undefined {
  const member = memberBoundTo(home, input.conversation);
  const current = member?.conversation;
  if (!member || current?.id !== input.conversation) return undefined;
  const isOtherProcess = input.pid && current.pid && input.pid !== current.pid;
  return isOtherProcess ? undefined : { ...member, conversation: current };
}

export function mailboxOf(home: Home, { room, name }: Member): Mailbox {
  return new Mailbox(home, room, name);
}

/** Takes the next batch, after `lead`. One that is being stopped leaves it for its next start. */
export async function deliver(
  context: Context,
  member: Caller,
  lead = '',
  length: number = HOOK_TEXT_LENGTH,
): Promise<string | undefined> {
  const { home } = context;
  const room = length - 200 - lead.length;
  const mustWait = member.leaving || (await isHeld(context, member));
  const batch = mustWait ? undefined : await mailboxOf(home, member).take(room);
  if (batch) {
    setFlag(home, member.conversation.id, 'attend', true);
    if (member.unreported) await recordEvent(home, member, { type: 'remindersReset' });
  }
  return [lead, batch?.text].filter(Boolean).join('\n\n') || undefined;
}

/** The model has answered, so it has read what it was told, and whatever limited it is over. */
export async function turnWentOn(home: Home, member: Caller): Promise<void> {
  setFlag(home, member.conversation.id, 'attend', false);
  const mailbox = mailboxOf(home, member);
  if (isRinging(mailbox.toldFlag)) await mailbox.confirm();
  if (promptsOf(home, member).length > 0) setFlag(home, member.conversation.id, 'attend', true);
  if (!member.limit && !member.retries) return;
  await recordEvent(home, member, { type: 'modelAnswered', at: Date.now() });
}
