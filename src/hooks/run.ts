// `rooms hook <event>`: reads the agent's JSON, and prints what it should be told.

import { text as readAll } from 'node:stream/consumers';
import { usersOwnLine } from '../agents/claude/status-line.ts';
import { explain } from '../base/errors.ts';
import { pathsFrom } from '../base/paths.ts';
import { openHome } from '../record/home.ts';
import { isRunning } from '../sessions/liveness.ts';
import { lastHookErrorFile } from '../state/files/home.ts';
import { upgradeState } from '../state/version.ts';
import { answerHook } from './answer.ts';

const AGENT_CHECK_MS = 1000;

/** Whatever goes wrong, it exits 0 and says nothing of it, so that the agent's turn goes on. */
export async function runHook(event: string): Promise<void> {
  const raw = await readAll(process.stdin);
  const [own, ours] = await Promise.all([
    event === 'status-line' ? usersOwnLine(raw, process.env) : '',
    answer(event, raw).catch((error) => keepForDoctor(event, error)),
  ]);
  // The user's own status line may be `rooms statusline`.
  const output = [own, own.includes(ours) ? '' : ours].filter(Boolean).join('\n');
  if (output) process.stdout.write(`${output}\n`);
}

async function answer(event: string, raw: string): Promise<string> {
  if (process.env.ROOMS_REMOTE) {
    const { forwardHook } = await import('../remote/client/forward-hook.ts');
    return forwardHook(process.env, event, raw, whenAgentLeaves(event));
  }
  const home = await openHome(process.env);
  upgradeState(home);
  return answerHook(home, event, JSON.parse(raw), whenAgentLeaves(event));
}

/** An agent ends a waiting hook with a signal, unless it is killed first. */
function whenAgentLeaves(event: string): AbortSignal | undefined {
  if (!event.endsWith('permission') && event !== 'bell') return undefined;
  const leaving = new AbortController();
  const agent = Number(process.env.CLAUDE_PID) || process.ppid;
  setInterval(() => isRunning(agent) || leaving.abort(), AGENT_CHECK_MS).unref();
  process.once('SIGTERM', () => leaving.abort());
  return leaving.signal;
}

function keepForDoctor(event: string, error: unknown): string {
  const line = `${new Date().toISOString()} (${event}): ${explain(error)}\n`;
  try {
    lastHookErrorFile(pathsFrom(process.env)).write(line);
  } catch {
    // The state folder may be the very thing that failed.
  }
  return '';
}
