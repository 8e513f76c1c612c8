import { hookNamed } from '../agents/registry.ts';
import type { Home } from '../record/home.ts';
import { agentPidFrom, seedFrom } from '../sessions/environment.ts';
import { handlersFor } from './handlers.ts';

/**
 * What a hook should print. It reads the agent's variables from `home.env` and nothing from this
 * process, so that a host can answer for an agent on another machine. The signal ends a wait.
 */
export async function answerHook(
  home: Home,
  name: string,
  payload: Record<string, unknown>,
  signal?: AbortSignal,
  requestId?: string,
): Promise<string> {
  const { program, hooks, event } = await hookNamed(name);
  // The handlers check the id, as they do the rest of their input.
  const conversation = payload[hooks.conversationField] as string;
  const agent = hooks.namesProcess && { pid: agentPidFrom(home.env), seed: seedFrom(home.env) };
  const handlers = handlersFor(home, { program, conversation, ...agent, signal, requestId });
  const output = (await hooks.events[event]?.(payload as never, handlers)) ?? '';
  return typeof output === 'string' ? output : JSON.stringify(output);
}
