// What the hook handlers share: finding the member, and handing it its messages.
import type { Context } from '../change/context.ts';
import { isRinging } from '../messages/bell.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import { isHeld } from '../seats/replies.ts';
import { memberBoundTo, setFlag } from '../sessions/conversation.ts';
import { type Conversation, type Member, recordEvent } from '../sessions/member.ts';
import { promptsOf } from '../sessions/prompts.ts';
import { noteHeard } from './owner-replies.ts';

/** Agent programs cut a hook's text at this length. */
export const HOOK_TEXT_LENGTH = 10_000;

/** How long a handler waits before it returns `again`, so that its hook can notice an abort. */
export const LONG_POLL_MS = 1000;

export type HookCaller = { conversation: string; pid?: number };

export type Caller = Member & { conversation: Conversation };

/** The member whose hook this is. A second process on the same conversation is not the member. */
export function callerOf(home: Home, input: HookCaller): Caller | undefined {
  const member = memberBoundTo(home, input.conversation);
  const current = member?.conversation;
  if (!member || current?.id !== input.conversation) return undefined;
  const isOtherProcess = input.pid && current.pid && input.pid !== current.pid;
  return isOtherProcess ? undefined : { ...member, conversation: current };
}

export function mailboxOf(home: Home, { room, name }: Member): Mailbox {
  return new Mailbox(home, room, name);
}

/** The next batch of messages, after `opening`. A member that is being stopped gets none. */
export async function deliver(
  context: Context,
  member: Caller,
  opening = '',
  length: number = HOOK_TEXT_LENGTH,
): Promise<string | undefined> {
  const { home } = context;
  const space = length - 200 - opening.length;
  const mustWait = member.leaving || (await isHeld(context, member));
  const batch = mustWait ? undefined : await mailboxOf(home, member).take(space);
  if (batch) {
    setFlag(home, member.conversation.id, 'attend', true);
    await noteHeard(home, member, batch.messages);
    if (member.unreported) await recordEvent(home, member, { type: 'remindersReset' });
  }
  return [opening, batch?.text].filter(Boolean).join('\n\n') || undefined;
}

/** The model has answered, so it has read its messages and is no longer limited. */
export async function turnWentOn(home: Home, member: Caller): Promise<void> {
  setFlag(home, member.conversation.id, 'attend', false);
  const mailbox = mailboxOf(home, member);
  if (isRinging(mailbox.toldFlag)) await mailbox.confirm();
  if (promptsOf(home, member).length > 0) setFlag(home, member.conversation.id, 'attend', true);
  if (!member.limit && !member.retries) return;
  await recordEvent(home, member, { type: 'modelAnswered', at: Date.now() });
}
