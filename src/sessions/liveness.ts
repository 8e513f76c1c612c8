import { uptime } from 'node:os';
import { isRunning } from '../base/process.ts';
import type { Conversation } from './member.ts';
import type { Presence } from './state.ts';

/** A caller that cannot see its own agent is in a sandbox that hides every process. */
export function seesProcesses(env: NodeJS.ProcessEnv): boolean {
  return !env.CLAUDE_PID || isRunning(Number(env.CLAUDE_PID));
}

/** Whether a conversation that rooms did not start is still open. */
export function presenceOfProcess(
  conversation: Conversation | undefined,
  env: NodeJS.ProcessEnv,
): Presence {
  if (!conversation?.pid || conversation.seenAt < bootedAt()) return { is: 'gone' };
  if (isRunning(conversation.pid)) return { is: 'alive' };
  return seesProcesses(env) ? { is: 'gone' } : { is: 'unseen', why: 'a sandbox hides its process' };
}

/** A macOS sandbox refuses to say, and then the process id alone has to do. */
function bootedAt(): number {
  try {
    return Date.now() - uptime() * 1000;
  } catch {
    return 0;
  }
}

/** How often the listener beside an agent on another machine says that it is there. */
export const HEARTBEAT_MS = 60_000;

/** A missed heartbeat may be a network fault, so it never counts as an exit. */
export function presenceOfInvited(conversation: Conversation | undefined): Presence {
  const isRecent = Date.now() - (conversation?.seenAt ?? 0) < 2.5 * HEARTBEAT_MS;
  return isRecent ? { is: 'alive' } : { is: 'unseen', why: 'its machine has stopped reporting' };
}
