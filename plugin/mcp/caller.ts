// Which conversation a call comes from. One server may outlive a conversation, or serve several.
import { randomUUID } from 'node:crypto';
import { BARE_CLIENT } from '../../src/actions/agents/guests.ts';
import { type Context, contextFor } from '../../src/change/context.ts';
import { identify } from '../../src/change/identify.ts';
import type { Home } from '../../src/record/home.ts';
import { conversationOfProcess } from '../../src/sessions/conversation.ts';
import { conversationFrom, programOf, seedFrom } from '../../src/sessions/environment.ts';

/** Stands in for a client that names no conversation, for as long as it stays connected. */
const CONNECTION = BARE_CLIENT + randomUUID();

/** The caller is always an agent, and never the owner. `named` is the id that the call gave. */
export async function callerContext(base: Home, cwd: string, named?: unknown): Promise<Context> {
  const conversation = typeof named === 'string' && named ? named : ownConversation(base);
  // Where no hook reports a conversation's process, this one stands for it.
  const CLAUDE_PID = base.env.CLAUDE_PID ?? String(process.pid);
  const home = { ...base, env: { ...base.env, CLAUDE_PID, CLAUDE_ROOMS_SESSION: conversation } };
  return contextFor(home, await identify(home), { cwd });
}

function ownConversation(home: Home): string | undefined {
  const { env } = home;
  if (env.CLAUDE_ROOMS_SESSION) return env.CLAUDE_ROOMS_SESSION;
  const first = conversationFrom(env);
  if (!first) return seedFrom(env) ? undefined : CONNECTION;
  if (programOf(env, first)?.holdsManyConversations) return first;
  // The variable goes stale at /clear, but the hooks note which process holds the new conversation.
  return conversationOfProcess(home, process.ppid) ?? first;
}
