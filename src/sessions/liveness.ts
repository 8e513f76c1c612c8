import { readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { errorCode } from '../base/errors.ts';
import { ifExists } from '../base/files.ts';
import type { Conversation } from './member.ts';
import type { Presence } from './state.ts';

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** tmux now and then fails to collect a program that has exited, which then still takes signals. */
function isZombie(pid: number): boolean {
  const stat = ifExists(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '';
  return stat.startsWith(') Z', stat.lastIndexOf(')'));
}

/** A caller that cannot see its own agent is in a sandbox that hides every process. */
export function seesProcesses(env: NodeJS.ProcessEnv): boolean {
  return !env.CLAUDE_PID || isRunning(Number(env.CLAUDE_PID));
}

/** Whether a conversation that rooms did not start is still open. */
export function presenceOfProcess(
  conversation: Conversation | undefined,
  env: NodeJS.ProcessEnv,
): Presence {
  const bootedAt = Date.now() - uptime() * 1000;
  if (!conversation?.pid || conversation.seenAt < bootedAt) return { is: 'gone' };
  if (isRunning(conversation.pid)) return { is: 'alive' };
  return seesProcesses(env) ? { is: 'gone' } : { is: 'unseen', why: 'a sandbox hides its process' };
}

/** How often the listener beside an agent on another machine says that it is there. */
export const HEARTBEAT_MS = 60_000;

/** Silence may be the network's doing, so it never counts as an end. */
export function presenceOfInvited(conversation: Conversation | undefined): Presence {
  const isRecent = Date.now() - (conversation?.seenAt ?? 0) < 2.5 * HEARTBEAT_MS;
  return isRecent ? { is: 'alive' } : { is: 'unseen', why: 'its machine has stopped reporting' };
}
