// The start and the end of a conversation whose process may hold others, and outlive it.

import { defineAction } from '../actions/action.ts';
import type { Told } from '../agents/common/hooks.ts';
import { recordEvent } from '../sessions/member.ts';
import { callerOf } from './caller.ts';
import { conversationEnded, conversationStarted } from './conversation.ts';

export const startedInSharedProcess = defineAction({
  verb: 'hook',
  summary: 'Register a conversation, and tell a member who it is.',
  input: conversationStarted.input,
  async run(context, arrival): Promise<Told & { bell: string }> {
    const member = callerOf(context.home, arrival);
    // A conversation that never ended only needs its briefing again.
    const isKnown = member && !member.launch && (member.conversation.pid || !arrival.pid);
    const source = isKnown ? 'compact' : arrival.source;
    return conversationStarted(context, { ...arrival, source });
  },
});

export const endedInSharedProcess = defineAction({
  verb: 'hook',
  summary: 'Note that a conversation has ended, though its process may live on.',
  input: conversationEnded.input,
  async run(context, input): Promise<Told> {
    const member = callerOf(context.home, input);
    await conversationEnded(context, input);
    if (member) await recordEvent(context.home, member, { type: 'processLeft' });
    return {};
  },
});
