import { setTimeout as sleep } from 'node:timers/promises';
import type { PromptAnswer, PromptCard } from '../agents/common/hooks.ts';
import { printable } from '../base/text.ts';
import type { Context } from '../change/context.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { setFlag } from '../sessions/conversation.ts';
import { addPrompt, keepAlive, promptsOf, readPrompt, removePrompt } from '../sessions/prompts.ts';
import { callerOf, type HookCaller, LONG_POLL_MS, turnWentOn } from './caller.ts';

const LOOK_EVERY_MS = 100;

type OpenedPrompt = HookCaller &
  PromptCard & { call: string; hookPid: number; inSubagent: boolean };

/** Puts an agent's permission prompt or question in the owner's inbox. */
export async function promptOpened(
  context: Context,
  { conversation, pid, inSubagent, ...card }: OpenedPrompt,
): Promise<{ id?: string }> {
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
}

/** Waits a while for the owner's answer to a prompt, or takes the prompt back. */
export async function promptAwaited(
  { home }: Context,
  { id, withdraw, ...input }: HookCaller & { id: string; withdraw?: boolean },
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
}
