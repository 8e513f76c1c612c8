// An agent's hooks on a machine with no home. The host answers them; the bell is kept here.

import { randomUUID } from 'node:crypto';
import type { HookEvent, RemoteHooks } from '../../agents/common/hooks.ts';
import { hookNamed } from '../../agents/registry.ts';
import { isRinging, ring, silence } from '../../messages/bell.ts';
import { agentPidFrom } from '../../sessions/environment.ts';
import { credentialsFrom, openLink, Unanswered } from './link.ts';
import { ensureListener } from './listener.ts';
import { RemoteClientState } from './state.ts';

/** Short, so that an outage does not stall every step. A prompt may wait as long as it is open. */
const PATIENCE_MS: Partial<Record<HookEvent, number>> = {
  start: 20_000,
  stop: 20_000,
  bell: 20_000,
  permission: Number.POSITIVE_INFINITY,
  'status-line': 1500,
};
const USUAL_PATIENCE_MS = 4000;

type Hook = {
  env: NodeJS.ProcessEnv;
  clientState: RemoteClientState;
  remote: RemoteHooks<never>;
  prefix: string;
  pid?: number;
  signal?: AbortSignal;
};

/** What to print for the agent. It never fails, and writes no rooms home. */
export async function forwardHook(
  env: NodeJS.ProcessEnv,
  name: string,
  raw: string,
  signal?: AbortSignal,
): Promise<string> {
  let clientState: RemoteClientState | undefined;
  try {
    const { hooks, event, prefix } = await hookNamed(name);
    const { remote } = hooks;
    if (!remote) return '';
    clientState = new RemoteClientState(env, credentialsFrom(env).id);
    const pid = agentPidFrom(env);
    return await forward({ env, clientState, remote, prefix, pid, signal }, event, raw);
  } catch (error) {
    clientState?.noteFailure(name, error);
    return '';
  }
}

async function forward(hook: Hook, event: HookEvent, raw: string): Promise<string> {
  const { env, clientState, remote, prefix, pid } = hook;
  // A conversation that the member starts inside itself inherits the token, and is not the member.
  if (pid && (clientState.agent() ?? pid) !== pid) return '';
  if (event === 'start') {
    clientState.write('agent', String(pid ?? ''));
    clientState.write('start', raw);
    if (!isRinging(clientState.bell)) clientState.write('bell', '');
  }
  if (event === 'bell' && !isRinging(clientState.bell)) return '';
  if (event !== 'end') ensureListener(env, clientState);
  if (event === 'bell') silence(clientState.bell);

  const output = await askHost(hook, event, raw).catch((error) => {
    clientState.noteFailure(prefix + event, error);
    if (event === 'bell' && error instanceof Unanswered) ring(clientState.bell);
    return '';
  });
  if (event !== 'start') return output;
  // Even if the host is down, since the bell tells the member when it is back.
  return remote.withBell?.(output, clientState.bell) ?? output;
}

async function askHost(hook: Hook, event: HookEvent, raw: string) {
  const { env, clientState, remote, prefix, pid, signal } = hook;
  const delivers = (event: HookEvent) => remote.delivering.includes(event);
  const link = await openLink(env, {
    patienceMs: PATIENCE_MS[event] ?? USUAL_PATIENCE_MS,
    signal,
  });
  const ask = async (event: HookEvent, raw: string) => {
    const abandoned = delivers(event) ? clientState.abandonedHooks() : [];
    const mark = `hook-${process.pid}`;
    if (delivers(event)) clientState.write(mark, '');
    const payload = { ...remote.toHost(event, JSON.parse(raw) as never) };
    const request = { id: randomUUID(), event: prefix + event, payload, pid };
    const { output, more } = await link.call({
      kind: 'hook',
      ...request,
      missed: abandoned.length > 0,
    });
    for (const name of [mark, ...abandoned]) clientState.remove(name);
    if (more) ring(clientState.bell);
    return output;
  };
  try {
    // The host knows nothing of a conversation until its start has got through.
    const start = delivers(event) ? clientState.read('start') : undefined;
    const briefing = start ? await ask('start', start) : '';
    if (start) clientState.remove('start');
    if (event === 'start') return briefing;
    // That briefing comes too late to be shown, so any messages in it must be told again.
    if (briefing) clientState.write('hook-late', '');
    return await ask(event, raw);
  } finally {
    await link.close();
  }
}
