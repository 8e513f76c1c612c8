// Each of Claude Code's hooks, translated to an action and back.
import type * as z from 'zod/mini';
import type { Action } from '../../actions/action.ts';
import { statusLine } from '../../actions/sessions/status-line.ts';
import { bellRang } from '../../hooks/bell.ts';
import { conversationEnded, conversationStarted } from '../../hooks/conversation.ts';
import { promptAwaited, promptOpened } from '../../hooks/permission.ts';
import { promptSubmitted } from '../../hooks/prompt.ts';
import { toolsFinished, turnEnded, turnFailed } from '../../hooks/turn.ts';
import type { Home } from '../../record/home.ts';
import { looksLikeAnswer } from '../../sessions/chat-answer.ts';
import { seedFrom } from '../../sessions/environment.ts';
import { API_ERROR } from '../../sessions/state.ts';
import type { TokenCount } from '../codex/transcript.ts';
import {
  callId,
  cardFor,
  decisionFor,
  type PermissionRequest,
  type ToolCall,
} from '../common/permission.ts';
import { usageIn } from './status-line.ts';

export type HookInput = PermissionRequest & {
  hook_event_name: string;
  session_id: string;
  /** Cursor's name for it. */
  conversation_id?: string;
  model?: string;
  transcript_path?: string;
  /** Sent in place of a transcript that is on another machine. */
  token_count?: TokenCount;
  /** Set when the hook fires inside a subagent. */
  agent_id?: string;
  source?: string;
  reason?: string;
  prompt?: string;
  error?: string;
  tool_calls?: ToolCall[];
  last_assistant_message?: string;
  background_tasks?: unknown[];
};

export type Hook = {
  input: HookInput;
  env: NodeJS.ProcessEnv;
  home: Home;
  /** The program can allow a call, but not the same call for a whole session. */
  isOneOff?: boolean;
  caller: { conversation: string; pid?: number };
  /** False once the agent no longer waits for this hook. */
  isWanted(): boolean;
  call<Schema extends z.ZodMiniObject, Result>(
    action: Action<Schema, Result>,
    input: z.input<Schema>,
  ): Promise<Result>;
};

export type Handler = (hook: Hook) => Promise<string | object | undefined>;

function reply(input: HookInput, fields: object) {
  return { hookSpecificOutput: { hookEventName: input.hook_event_name, ...fields } };
}

export function asContext(input: HookInput, { text }: { text?: string }): object | undefined {
  return text ? reply(input, { additionalContext: text }) : undefined;
}

const FAILURES: Record<string, string> = {
  rate_limit: 'a usage limit',
  billing_error: 'a billing problem',
  authentication_failed: 'a login that failed',
};

export const EVENTS: Record<string, Handler> = {
  async start({ input, env, caller, call }) {
    const { source = 'startup', cwd, transcript_path: transcript } = input;
    const arrival = { ...caller, source, cwd, transcript, seed: seedFrom(env) };
    const { bell, text } = await call(conversationStarted, arrival);
    return reply(input, { watchPaths: [env.ROOMS_BELL ?? bell], additionalContext: text });
  },

  async prompt({ input, caller, call }) {
    const prompt = input.prompt ?? '';
    return asContext(input, await call(promptSubmitted, { ...caller, prompt }));
  },

  async tools({ input, caller, call }) {
    const calls = (input.tool_calls ?? [input]).map(callId);
    const inSubagent = input.agent_id !== undefined;
    return asContext(input, await call(toolsFinished, { ...caller, calls, inSubagent }));
  },

  async stop({ input, caller, call }) {
    const lastReply = input.last_assistant_message ?? undefined;
    const hasBackgroundWork = (input.background_tasks ?? []).length > 0;
    return asContext(input, await call(turnEnded, { ...caller, lastReply, hasBackgroundWork }));
  },

  async failure({ input, caller, call }) {
    const cause = FAILURES[input.error ?? ''] ?? `${API_ERROR} (${input.error ?? 'unknown'})`;
    if (!input.agent_id) await call(turnFailed, { ...caller, cause });
    return undefined;
  },

  async end({ input, caller, call }) {
    const onPurpose = input.reason === 'prompt_input_exit' || input.reason === 'logout';
    await call(conversationEnded, { ...caller, onPurpose });
    return undefined;
  },

  async bell({ caller, call, isWanted }) {
    while (isWanted()) {
      const { text, again } = await call(bellRang, caller);
      if (!again) return text;
    }
    return undefined;
  },

  async permission({ input, caller, call, isWanted, isOneOff }) {
    const card = cardFor(input);
    if (isOneOff) card.options.length = 2;
    const origin = {
      call: callId(input),
      hookPid: process.pid,
      inSubagent: input.agent_id !== undefined,
    };
    const { id } = await call(promptOpened, { ...caller, ...card, ...origin });
    if (!id) return undefined;
    while (isWanted()) {
      const { answer, again } = await call(promptAwaited, { ...caller, id });
      if (!again) return answer && reply(input, { decision: decisionFor(input, answer) });
    }
    await call(promptAwaited, { ...caller, id, withdraw: true });
    return undefined;
  },

  /** A scheduled prompt, or a message to another session, arrives there as if it had been typed. */
  async 'self-prompt'({ input }) {
    const texts = Object.values(input.tool_input).filter((value) => typeof value === 'string');
    if (!texts.some(looksLikeAnswer)) return undefined;
    const permissionDecisionReason =
      "That text would pass for the owner's answer to a card. Reword it.";
    return reply(input, { permissionDecision: 'deny', permissionDecisionReason });
  },

  async 'status-line'({ input, call }) {
    return (await call(statusLine, { usage: usageIn(input) })).line;
  },
};
