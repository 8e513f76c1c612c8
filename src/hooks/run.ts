// `rooms hook <event>`: reads the agent's JSON, and prints what it should be told.

import { text as readAll } from 'node:stream/consumers';
import type { HookEvent } from '../agents/common/hooks.ts';
import { hookNamed } from '../agents/registry.ts';
import { explain } from '../base/errors.ts';
import { pathsFrom } from '../base/paths.ts';
import { isRunning } from '../base/process.ts';
import { openHome } from '../record/home.ts';
import { agentPidFrom, seedFrom } from '../sessions/environment.ts';
import { findMember } from '../sessions/recover.ts';
import { lastHookErrorFile } from '../state/files/home.ts';
import { upgradeState } from '../state/version.ts';
import { answerHook } from './answer.ts';

const AGENT_CHECK_MS = 1000;

/**
 * Refuses a name that is no hook's. After any other failure it exits 0 and prints nothing, so that
 * the agent's turn goes on.
 */
export async function runHook(name: string): Promise<void> {
  const { hooks, event } = await hookNamed(name);
  const raw = await readAll(process.stdin);
  const [own = '', ours] = await Promise.all([
    event === 'status-line' ? hooks.statusLine?.usersOwn(raw, process.env) : '',
    answer(name, raw, whenAgentLeaves(event)).catch((error) => keepForDoctor(name, error)),
  ]);
  // The user's own status line may be `rooms statusline`.
  const output = [own, own.includes(ours) ? '' : ours].filter(Boolean).join('\n');
  if (output) process.stdout.write(`${output}\n`);
}

async function answer(name: string, raw: string, signal?: AbortSignal): Promise<string> {
  if (process.env.ROOMS_REMOTE) {
    const { forwardHook } = await import('../remote/client/forward-hook.ts');
    return forwardHook(process.env, name, raw, signal);
  }
  const home = await openHome(process.env);
  upgradeState(home);
  const seed = seedFrom(process.env);
  if (seed) await findMember(home, { room: seed.room, name: seed.member });
  return answerHook(home, name, JSON.parse(raw), signal);
}

/** An agent ends a waiting hook with a signal, unless it is killed first. */
function whenAgentLeaves(event: HookEvent): AbortSignal | undefined {
  if (event !== 'permission' && event !== 'bell') return undefined;
  const leaving = new AbortController();
  const agent = agentPidFrom(process.env) ?? process.ppid;
  setInterval(() => isRunning(agent) || leaving.abort(), AGENT_CHECK_MS).unref();
  process.once('SIGTERM', () => leaving.abort());
  return leaving.signal;
}

function keepForDoctor(name: string, error: unknown): string {
  const line = `${new Date().toISOString()} (${name}): ${explain(error)}\n`;
  try {
    lastHookErrorFile(pathsFrom(process.env)).write(line);
  } catch {
    // The state folder may be the very thing that failed.
  }
  return '';
}
