import { setTimeout as sleep } from 'node:timers/promises';
import type { PromptAnswer, PromptCard } from '../agents/common/hooks.ts';
import { printable } from '../base/text.ts';
import type { Context } from '../change/context.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { unpromptedVerbs } from '../change/verbs.ts';
import { gateRules } from '../launch/permissions.ts';
import { allowedRules, type Reach, reachOf } from '../project/allowed.ts';
import type { Home } from '../record/home.ts';
import { FOR_REPO, FOR_ROOM } from '../room/activity.ts';
import { setFlag } from '../sessions/conversation.ts';
import type { Member } from '../sessions/member.ts';
import { addPrompt, keepAlive, promptsOf, readPrompt, removePrompt } from '../sessions/prompts.ts';
import { keptSetup } from '../team/repo-setup.ts';
import { callerOf, type HookCaller, LONG_POLL_MS, turnWentOn } from './caller.ts';

const LOOK_EVERY_MS = 100;
const ALLOW: PromptAnswer = { key: 'a' };

type OpenedPrompt = HookCaller &
  PromptCard & { call: string; hookPid: number; inSubagent: boolean };

/** Only a session that rooms started was given rules for its commands. */
export function isUnprompted(home: Home, caller: HookCaller, verb: string): boolean {
  const member = callerOf(home, caller);
  if (!member?.launch) return false;
  return unpromptedVerbs(member.role === 'lead' ? 'lead' : 'member').includes(verb);
}

/** A session takes its rules when it starts, so what the owner has allowed since is applied here. */
function isAllowed(home: Home, { role }: Member, prompt: PromptCard & Reach): boolean {
  if (!prompt.rules || !prompt.rulesSuffice) return false;
  const gate = role === 'worker' && prompt.repo && keptSetup(home, prompt.repo)?.gate;
  const allowed = [...allowedRules(home, prompt), ...(gate ? gateRules(gate) : [])];
  return prompt.rules.every((rule) => allowed.includes(rule));
}

/** Puts an agent's permission prompt or question in the owner's inbox, unless a rule answers it. */
export async function promptOpened(
  context: Context,
  { conversation, pid, inSubagent, ...card }: OpenedPrompt,
): Promise<{ id?: string; answer?: PromptAnswer }> {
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
  const repo = card.rules && (await reachOf(home, member)).repo;
  if (isAllowed(home, member, { ...card, room, repo })) return { answer: ALLOW };
  const lasting = card.rules ? [FOR_ROOM, ...(repo ? [FOR_REPO] : [])] : [];
  const title = printable(card.title);
  const { id } = await addPrompt(home, {
    ...card,
    title,
    options: [...card.options, ...lasting],
    repo,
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
    if (isAllowed(home, member, prompt)) {
      // The owner's own answer is stored before its rules are, and is the one to give.
      const answer = readPrompt(home, member.room, id)?.answer ?? ALLOW;
      removePrompt(home, prompt);
      return { answer };
    }
    await sleep(LOOK_EVERY_MS);
  }
  return { again: true };
}
