// What a program's hooks may ask of rooms. Each handler runs an action as the hook's conversation.

import { statusLine, usageReported } from '../actions/sessions/status-line.ts';
import type { Handlers } from '../agents/common/hooks.ts';
import type { AgentProgram } from '../agents/common/program.ts';
import type { Actor } from '../change/actor.ts';
import { type Context, contextFor } from '../change/context.ts';
import { actorFor } from '../change/identify.ts';
import { startSweeper } from '../change/sweep-request.ts';
import { isRinging } from '../messages/bell.ts';
import type { Home } from '../record/home.ts';
import { looksLikeAnswer } from '../sessions/chat-answer.ts';
import { memberBoundTo } from '../sessions/conversation.ts';
import type { Seed } from '../sessions/environment.ts';
import { sweepWantedFile } from '../state/files/home.ts';
import { bellRang } from './bell.ts';
import { conversationEnded, conversationStarted } from './conversation.ts';
import { promptAwaited, promptOpened } from './permission.ts';
import { promptSubmitted, promptSubmittedWithMessages } from './prompt.ts';
import { endedInSharedProcess, startedInSharedProcess } from './shared-process.ts';
import { toolsFinished, turnEnded, turnFailed, turnInterrupted } from './turn.ts';

type RunningHook = {
  program: AgentProgram;
  conversation: string;
  pid?: number;
  seed?: Seed;
  /** Aborted once the agent no longer waits for this hook. */
  signal?: AbortSignal;
  requestId?: string;
};

export function handlersFor(home: Home, hook: RunningHook): Handlers {
  const { program, conversation, pid, seed, signal, requestId } = hook;
  const caller = { conversation, pid };

  async function call<Input, Result>(
    action: (context: Context, input: Input) => Promise<Result>,
    input: NoInfer<Input>,
  ): Promise<Result> {
    const member = memberBoundTo(home, conversation);
    const actor: Actor = member
      ? actorFor(member, conversation)
      : { kind: 'outside', conversation };
    const result = await action(contextFor(home, actor, { requestId }), input);
    // A hook runs outside the agent's sandbox, so this is where its sweeper is started.
    if (isRinging(sweepWantedFile(home).path)) startSweeper(home);
    return result;
  }

  return {
    home,
    looksLikeAnswer,
    prompted: (prompt) => call(promptSubmitted, { ...caller, prompt }),
    promptedWithMessages: (prompt) => call(promptSubmittedWithMessages, { ...caller, prompt }),
    toolsFinished: (step) => call(toolsFinished, { ...caller, ...step }),
    turnEnded: (end) => call(turnEnded, { ...caller, ...end }),
    turnFailed: (failure) => call(turnFailed, { ...caller, ...failure }),
    turnInterrupted: () => call(turnInterrupted, caller),
    usageReported: (usage) => call(usageReported, { conversation, ...usage }),
    statusLine: async (usage) => (await call(statusLine, { usage })).line,

    async started(place) {
      const action = program.holdsManyConversations ? startedInSharedProcess : conversationStarted;
      const { bell, text } = await call(action, {
        ...caller,
        ...place,
        seed,
        backend: program.name,
      });
      return { bell: home.env.ROOMS_BELL ?? bell, text };
    },

    ended(onPurpose) {
      const action = program.holdsManyConversations ? endedInSharedProcess : conversationEnded;
      return call(action, { ...caller, onPurpose });
    },

    async bellRang() {
      while (!signal?.aborted) {
        const { text, again } = await call(bellRang, caller);
        if (!again) return text;
      }
      return undefined;
    },

    async askOwner(card) {
      const { id } = await call(promptOpened, { ...caller, ...card, hookPid: process.pid });
      if (!id) return undefined;
      while (!signal?.aborted) {
        const { answer, again } = await call(promptAwaited, { ...caller, id });
        if (!again) return answer;
      }
      await call(promptAwaited, { ...caller, id, withdraw: true });
      return undefined;
    },
  };
}
