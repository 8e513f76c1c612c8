import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { defineAction } from '../actions/action.ts';
import { flag } from '../actions/inputs.ts';
import type { PromptAnswer } from '../agents/common/hooks.ts';
import { printable } from '../base/text.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { setFlag } from '../sessions/conversation.ts';
import { addPrompt, keepAlive, promptsOf, readPrompt, removePrompt } from '../sessions/prompts.ts';
import { callerInputs, callerOf, LONG_POLL_MS, turnWentOn } from './caller.ts';

const LOOK_EVERY_MS = 100;

export const promptOpened = defineAction({
  verb: 'hook',
  summary: "Put an agent's permission prompt or question in the owner's inbox.",
  input: z.object({
    ...callerInputs,
    title: z.string(),
    detail: z.string(),
    options: z.array(z.object({ key: z.string(), label: z.string() })),
    freeText: z.boolean(),
    call: z.string(),
    hookPid: z.int(),
    inSubagent: flag,
  }),
  async run(context, { conversation, pid, inSubagent = false, ...card }): Promise<{ id?: string }> {
    const { home } = context;
    const member = callerOf(home, { conversation, pid });
    if (!member) return {};
    const { requestId } = context;
    // A remote hook asks again after the host has restarted, and keeps its card and any answer.
    const earlier = requestId && promptsOf(home, member).find((it) => it.requestId === requestId);
    if (earlier) return { id: earlier.id };
    // The model asked for this, so it has read what it was told, however long the prompt waits.
    if (!inSubagent) await turnWentOn(home, member);
    const { room, name } = member;
    const title = printable(card.title);
    const { id } = await addPrompt(home, {
      ...card,
      title,
      room,
      member: name,
      isAside: inSubagent,
      requestId,
    });
    setFlag(home, conversation, 'attend', true);
    requestSweep(context);
    return { id };
  },
});

export const promptAwaited = defineAction({
  verb: 'hook',
  summary: "Wait a while for the owner's answer to a prompt, or take the prompt back.",
  input: z.object({ ...callerInputs, id: z.string(), withdraw: flag }),
  async run(
    { home },
    { id, withdraw, ...input },
  ): Promise<{ answer?: PromptAnswer; again?: boolean }> {
    const member = callerOf(home, input);
    if (!member) return {};
    keepAlive(home, { room: member.room, id });
    const deadline = Date.now() + LONG_POLL_MS;
    while (Date.now() < deadline) {
      const prompt = readPrompt(home, member.room, id);
      if (prompt?.member !== member.name) return {};
      if (prompt.answer || withdraw) {
        removePrompt(home, prompt);
        return { answer: prompt.answer };
      }
      await sleep(LOOK_EVERY_MS);
    }
    return { again: true };
  },
});
