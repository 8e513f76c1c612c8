// The hook actions in which Codex and Cursor differ from Claude Code. One of their processes may
// hold many conversations, and neither can watch a bell.
import * as z from 'zod/mini';
import { defineAction } from '../actions/action.ts';
import { INTERRUPTED, WAKE_PROMPT } from '../agents/codex/wake.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { isRinging } from '../messages/bell.ts';
import { writeTurn } from '../sessions/conversation.ts';
import { recordEvent } from '../sessions/member.ts';
import { callerInputs, callerOf, deliver, mailboxOf, type Told } from './caller.ts';
import { conversationEnded, conversationStarted } from './conversation.ts';
import { promptSubmitted } from './prompt.ts';

export const clientStarted = defineAction({
  verb: 'hook',
  summary: 'Register a conversation of Codex or Cursor, and tell a member who it is.',
  input: conversationStarted.input,
  async run(context, arrival): Promise<Told> {
    const member = callerOf(context.home, arrival);
    // A conversation that was never let go of needs only to hear again who it is.
    const isKnown = member && !member.launch && (member.conversation.pid || !arrival.pid);
    const source = isKnown ? 'compact' : arrival.source;
    return conversationStarted(context, { ...arrival, source });
  },
});

export const clientPrompted = defineAction({
  verb: 'hook',
  summary: 'Hand over new messages with a prompt, which may be one that only wakes the member.',
  input: promptSubmitted.input,
  async run(context, input): Promise<Told & { isNeedless?: boolean }> {
    const { home } = context;
    const { text: answered } = await promptSubmitted(context, input);
    const member = callerOf(home, input);
    const text = answered ?? (member && (await deliver(context, member)));
    // A wake-up waits in a queue, and a turn in between may have taken the messages.
    const hasUnread = member && isRinging(mailboxOf(home, member).toldFlag);
    const isNeedless = input.prompt === WAKE_PROMPT && !text && !hasUnread;
    if (isNeedless) writeTurn(home, input.conversation, 'idle');
    return { text, isNeedless };
  },
});

export const clientPaused = defineAction({
  verb: 'hook',
  summary: 'Note that a turn was cut short.',
  input: z.object(callerInputs),
  async run(context, { conversation }): Promise<Told> {
    writeTurn(context.home, conversation, 'idle', INTERRUPTED);
    requestSweep(context);
    return {};
  },
});

export const clientEnded = defineAction({
  verb: 'hook',
  summary: 'Note that a conversation has ended, though its process may live on.',
  input: z.object(callerInputs),
  async run(context, input): Promise<Told> {
    const member = callerOf(context.home, input);
    // Neither program says why. For a session that rooms started, the pane's exit status does.
    await conversationEnded(context, { ...input, onPurpose: !member?.launch });
    if (member) await recordEvent(context.home, member, { type: 'processLeft' });
    return {};
  },
});
