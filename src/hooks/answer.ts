import { EVENTS, type Hook, type HookInput } from '../agents/claude/hooks.ts';
import type { Actor } from '../change/actor.ts';
import { contextFor } from '../change/context.ts';
import { actorFor } from '../change/identify.ts';
import { startSweeper } from '../change/sweep-request.ts';
import { isRinging } from '../messages/bell.ts';
import type { Home } from '../record/home.ts';
import { memberBoundTo } from '../sessions/conversation.ts';
import { sweepWantedFile } from '../state/files/home.ts';

/**
 * What to print for one of Claude Code's hooks. It reads the agent's variables from `home.env` and
 * nothing from this process, so a host can answer for an agent elsewhere. The signal ends a wait.
 */
export async function answerHook(
  home: Home,
  event: string,
  payload: object,
  signal?: AbortSignal,
  requestId?: string,
): Promise<string> {
  const input = payload as HookInput;
  const conversation = input.conversation_id ?? input.session_id;
  const hook: Hook = {
    input,
    env: home.env,
    home,
    caller: { conversation, pid: Number(home.env.CLAUDE_PID) || undefined },
    isWanted: () => !signal?.aborted,
    async call(action, actionInput) {
      const member = memberBoundTo(home, conversation);
      const actor: Actor = member
        ? actorFor(member, conversation)
        : { kind: 'outside', conversation };
      const result = await action(contextFor(home, actor, { requestId }), actionInput);
      // A hook runs outside the agent's sandbox, so this is where its sweeper is started.
      if (isRinging(sweepWantedFile(home).path)) startSweeper(home);
      return result;
    },
  };
  const handler = EVENTS[event] ?? (await import('./client-events.ts')).clientHandler(event);
  const output = (await handler?.(hook)) ?? '';
  return typeof output === 'string' ? output : JSON.stringify(output);
}
