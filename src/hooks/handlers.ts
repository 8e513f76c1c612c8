// What a program's hooks may ask of rooms. Each handler acts as the hook's conversation.

import * as z from 'zod/mini';
import { statusLine, usageReported } from '../actions/sessions/status-line.ts';
import type { Handlers } from '../agents/common/hooks.ts';
import type { AgentProgram } from '../agents/common/program.ts';
import { InvalidInput } from '../base/schema.ts';
import type { Actor } from '../change/actor.ts';
import { type Context, contextFor } from '../change/context.ts';
import { actorFor } from '../change/identify.ts';
import { startSweeperIfWanted } from '../change/sweep-request.ts';
import type { Home } from '../record/home.ts';
import { looksLikeAnswer } from '../sessions/chat-answer.ts';
import { memberBoundTo } from '../sessions/conversation.ts';
import type { Seed } from '../sessions/environment.ts';
import { questionSchema } from '../state/files/members.ts';
import { autoModeOff, callBlocked } from './auto-mode.ts';
import { bellRang } from './bell.ts';
import {
  conversationEnded,
  conversationStarted,
  endedInSharedProcess,
  startedInSharedProcess,
} from './conversation.ts';
import { isUnprompted, promptAwaited, promptOpened } from './permission.ts';
import { promptSubmitted, promptSubmittedWithMessages } from './prompt.ts';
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

const optionalText = z.optional(z.string());
const requiredText = z.exactOptional(z.string());

/** The fields that come from a program's JSON or variables, which nothing has checked before. */
const copiedFields = z.object({
  conversation: requiredText,
  pid: z.optional(z.int()),
  source: requiredText,
  prompt: requiredText,
  title: requiredText,
  detail: requiredText,
  options: z.optional(z.array(z.object({ key: z.string(), label: z.string() }))),
  rules: z.optional(z.array(z.string())),
  questions: z.optional(z.array(questionSchema())),
  cwd: optionalText,
  transcript: optionalText,
  lastReply: optionalText,
  code: optionalText,
  reason: optionalText,
});

export function handlersFor(home: Home, hook: RunningHook): Handlers {
  const { program, conversation, pid, seed, signal, requestId } = hook;
  const caller = { conversation, pid };

  async function call<Input, Result>(
    action: (context: Context, input: Input) => Promise<Result>,
    input: NoInfer<Input>,
  ): Promise<Result> {
    const { error } = copiedFields.safeParse(input, { reportInput: true });
    if (error) throw new InvalidInput(error.issues);
    const member = memberBoundTo(home, conversation);
    const actor: Actor = member
      ? actorFor(member, conversation)
      : { kind: 'outside', conversation };
    const result = await action(contextFor(home, actor, { requestId }), input);
    startSweeperIfWanted(home);
    return result;
  }

  return {
    home,
    looksLikeAnswer,
    isUnprompted: (verb) => isUnprompted(home, caller, verb),
    prompted: (prompt) => call(promptSubmitted, { ...caller, prompt }),
    promptedWithMessages: (prompt) => call(promptSubmittedWithMessages, { ...caller, prompt }),
    toolsFinished: (step) => call(toolsFinished, { ...caller, ...step }),
    turnEnded: (end) => call(turnEnded, { ...caller, ...end }),
    turnFailed: (failure) => call(turnFailed, { ...caller, ...failure }),
    autoModeOff: () => call(autoModeOff, caller),
    callBlocked: (blocked) => call(callBlocked, { ...caller, ...blocked }),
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
      const opened = await call(promptOpened, { ...caller, ...card, hookPid: process.pid });
      const { id } = opened;
      if (!id) return opened.answer;
      while (!signal?.aborted) {
        const { answer, again } = await call(promptAwaited, { ...caller, id });
        if (!again) return answer;
      }
      await call(promptAwaited, { ...caller, id, withdraw: true });
      return undefined;
    },
  };
}
