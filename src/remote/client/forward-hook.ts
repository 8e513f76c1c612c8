// An agent's hooks on a machine with no home. The host answers them; the bell is kept here.
import { randomUUID } from 'node:crypto';
import { tokenCountOf } from '../../agents/codex/transcript.ts';
import { isRinging, ring, silence } from '../../messages/bell.ts';
import { delivers, momentOf } from '../protocol/requests.ts';
import { credentialsFrom, openLink, Unanswered } from './link.ts';
import { ensureListener } from './listener.ts';
import { RemoteClientState } from './state.ts';

/** An outage must not stall each step of a turn, but a prompt can wait for as long as it is up. */
const PATIENCE_MS: Record<string, number> = {
  start: 20_000,
  stop: 20_000,
  bell: 20_000,
  permission: Number.POSITIVE_INFINITY,
  'status-line': 1500,
};
const USUAL_PATIENCE_MS = 4000;

const COUNTS_TOKENS = ['codex-stop', 'codex-interrupt', 'codex-end'];

type Hook = {
  env: NodeJS.ProcessEnv;
  clientState: RemoteClientState;
  pid?: number;
  signal?: AbortSignal;
};

/** What to print for the agent. It never fails, and writes no rooms home. */
export async function forwardHook(
  env: NodeJS.ProcessEnv,
  event: string,
  raw: string,
  signal?: AbortSignal,
): Promise<string> {
  let clientState: RemoteClientState | undefined;
  try {
    clientState = new RemoteClientState(env, credentialsFrom(env).id);
    return await forward(
      { env, clientState, pid: Number(env.CLAUDE_PID) || undefined, signal },
      event,
      raw,
    );
  } catch (error) {
    clientState?.noteFailure(event, error);
    return '';
  }
}

async function forward(hook: Hook, event: string, raw: string): Promise<string> {
  const { env, clientState, pid } = hook;
  // A conversation that the member starts inside itself inherits the token, and is not the member.
  if (pid && (clientState.agent() ?? pid) !== pid) return '';
  if (momentOf(event) === 'start') {
    clientState.write('agent', String(pid ?? ''));
    clientState.write('start', raw);
    if (!isRinging(clientState.bell)) clientState.write('bell', '');
  }
  if (event === 'bell' && !isRinging(clientState.bell)) return '';
  if (momentOf(event) !== 'end') ensureListener(env, clientState);
  if (event === 'bell') silence(clientState.bell);

  const output = await askHost(hook, event, raw).catch((error) => {
    clientState.noteFailure(event, error);
    if (event === 'bell' && error instanceof Unanswered) ring(clientState.bell);
    return '';
  });
  if (event !== 'start') return output;
  // With the host away too, since the bell is how the member hears that it is back.
  const told = JSON.parse(output || '{}').hookSpecificOutput;
  const hookSpecificOutput = {
    ...told,
    hookEventName: 'SessionStart',
    watchPaths: [clientState.bell],
  };
  return JSON.stringify({ hookSpecificOutput });
}

async function askHost({ env, clientState, pid, signal }: Hook, event: string, raw: string) {
  const link = await openLink(env, {
    patienceMs: PATIENCE_MS[momentOf(event)] ?? USUAL_PATIENCE_MS,
    signal,
  });
  const ask = async (event: string, raw: string) => {
    const abandoned = delivers(event) ? clientState.abandonedHooks() : [];
    const mark = `hook-${process.pid}`;
    if (delivers(event)) clientState.write(mark, '');
    const request = { id: randomUUID(), event, payload: payloadOf(event, raw), pid };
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
    const briefing = start ? await ask(event.replace(momentOf(event), 'start'), start) : '';
    if (start) clientState.remove('start');
    if (momentOf(event) === 'start') return briefing;
    // That briefing comes too late to be shown, so any messages in it must be told again.
    if (briefing) clientState.write('hook-late', '');
    return await ask(event, raw);
  } finally {
    await link.close();
  }
}

/** The host has no use for what tools printed, nor for what was typed to Claude Code. */
function payloadOf(event: string, raw: string): Record<string, unknown> {
  const withoutOutput = (key: string, value: unknown) =>
    key === 'tool_response' ? undefined : value;
  const payload = JSON.parse(raw, withoutOutput);
  // The host prices them, but cannot read the transcript that counts them.
  if (COUNTS_TOKENS.includes(event) && payload.transcript_path) {
    return { ...payload, token_count: tokenCountOf(payload.transcript_path) };
  }
  return event === 'prompt' ? { ...payload, prompt: '' } : payload;
}
