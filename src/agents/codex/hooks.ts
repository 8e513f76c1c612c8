// Codex's hooks, translated to actions and back. Their JSON is nearly Claude Code's.

import { clientEnded, clientPaused, clientPrompted, clientStarted } from '../../hooks/clients.ts';
import { toolsFinished, turnEnded } from '../../hooks/turn.ts';
import { usageReported } from '../../launch/usage.ts';
import { seedFrom } from '../../sessions/environment.ts';
import { asContext, EVENTS, type Handler, type Hook } from '../claude/hooks.ts';
import { callId } from '../common/permission.ts';
import { asPrompt } from '../common/prompts.ts';
import { tokenCountOf, usageFrom } from './transcript.ts';

/** Codex cuts a Stop hook's text at about 10,000 bytes. Longer messages come with the next turn. */
const STOP_TEXT_LENGTH = 3000;

async function reportUsage({ input, home, caller, call }: Hook): Promise<void> {
  const { transcript_path: transcript, model } = input;
  const count = transcript ? tokenCountOf(transcript) : input.token_count;
  const usage = count && usageFrom(count, home.config().prices[model ?? '']);
  if (usage) await call(usageReported, { conversation: caller.conversation, ...usage });
}

export const CODEX_EVENTS: Record<string, Handler> = {
  async start({ input, env, caller, call }) {
    const { source = 'startup', cwd, transcript_path } = input;
    const arrival = { ...caller, source, cwd, transcript: transcript_path ?? undefined };
    return asContext(
      input,
      await call(clientStarted, { ...arrival, backend: 'codex', seed: seedFrom(env) }),
    );
  },

  async prompt({ input, caller, call }) {
    if (input.agent_id) return undefined;
    const told = await call(clientPrompted, { ...caller, prompt: input.prompt ?? '' });
    if (told.isNeedless) return { decision: 'block', reason: 'Its messages have arrived already.' };
    return asContext(input, told);
  },

  async tools({ input, caller, call }) {
    const step = { ...caller, calls: [callId(input)], inSubagent: input.agent_id !== undefined };
    return asContext(input, await call(toolsFinished, step));
  },

  permission: async (hook) => EVENTS.permission?.({ ...hook, isOneOff: true }),

  async stop(hook) {
    const { input, caller, call } = hook;
    await reportUsage(hook);
    const lastReply = input.last_assistant_message ?? undefined;
    const { text } = await call(turnEnded, { ...caller, lastReply, mostText: STOP_TEXT_LENGTH });
    return text && { decision: 'block', reason: asPrompt(text) };
  },

  async interrupt(hook) {
    await hook.call(clientPaused, hook.caller);
    await reportUsage(hook);
    return undefined;
  },

  async end(hook) {
    await reportUsage(hook);
    await hook.call(clientEnded, hook.caller);
    return undefined;
  },
};
