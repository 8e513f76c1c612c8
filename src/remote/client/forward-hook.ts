// An agent's hooks on a machine with no home. The host answers them; the bell is kept here.
import { randomUUID } from 'node:crypto';
import { tokenCountOf } from '../../agents/codex/transcript.ts';
import { isRinging, ring, silence } from '../../messages/bell.ts';
import { delivers, momentOf } from '../protocol/requests.ts';
import { credentialsFrom, openLink, Unanswered } from './link.ts';
import { ensureListener } from './listener.ts';
import { Outpost } from './state.ts';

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

type Hook = { env: NodeJS.ProcessEnv; outpost: Outpost; pid?: number; signal?: AbortSignal };

/** What to print for the agent. It never fails, and writes no rooms home. */
export async function forwardHook(
  env: NodeJS.ProcessEnv,
  event: string,
  raw: string,
  signal?: AbortSignal,
): Promise<string> {
  let outpost: Outpost | undefined;
  try {
    outpost = new Outpost(env, credentialsFrom(env).id);
    return await forward(
      { env, outpost, pid: Number(env.CLAUDE_PID) || undefined, signal },
      event,
      raw,
    );
  } catch (error) {
    outpost?.noteFailure(event, error);
    return '';
  }
}

async function forward(hook: Hook, event: string, raw: string): Promise<string> {
  const { env, outpost, pid } = hook;
  // A conversation that the member starts inside itself inherits the token, and is not the member.
  if (pid && (outpost.agent() ?? pid) !== pid) return '';
  if (momentOf(event) === 'start') {
    outpost.write('agent', String(pid ?? ''));
    outpost.write('start', raw);
    if (!isRinging(outpost.bell)) outpost.write('bell', '');
  }
  if (event === 'bell' && !isRinging(outpost.bell)) return '';
  if (momentOf(event) !== 'end') ensureListener(env, outpost);
  if (event === 'bell') silence(outpost.bell);

  const output = await askHost(hook, event, raw).catch((error) => {
    outpost.noteFailure(event, error);
    if (event === 'bell' && error instanceof Unanswered) ring(outpost.bell);
    return '';
  });
  if (event !== 'start') return output;
  // With the host away too, since the bell is how the member hears that it is back.
  const told = JSON.parse(output || '{}').hookSpecificOutput;
  const hookSpecificOutput = { ...told, hookEventName: 'SessionStart', watchPaths: [outpost.bell] };
  return JSON.stringify({ hookSpecificOutput });
}

async function askHost({ env, outpost, pid, signal }: Hook, event: string, raw: string) {
  const link = await openLink(env, {
    patienceMs: PATIENCE_MS[momentOf(event)] ?? USUAL_PATIENCE_MS,
    signal,
  });
  const ask = async (event: string, raw: string) => {
    const abandoned = delivers(event) ? outpost.abandonedHooks() : [];
    const mark = `hook-${process.pid}`;
    if (delivers(event)) outpost.write(mark, '');
    const request = { id: randomUUID(), event, payload: payloadOf(event, raw), pid };
    const { output, more } = await link.call({
      kind: 'hook',
      ...request,
      missed: abandoned.length > 0,
    });
    for (const name of [mark, ...abandoned]) outpost.remove(name);
    if (more) ring(outpost.bell);
    return output;
  };
  try {
    // The host knows nothing of a conversation until its start has got through.
    const start = delivers(event) ? outpost.read('start') : undefined;
    const briefing = start ? await ask(event.replace(momentOf(event), 'start'), start) : '';
    if (start) outpost.remove('start');
    if (momentOf(event) === 'start') return briefing;
    // That briefing comes too late to be shown, so any messages in it must be told again.
    if (briefing) outpost.write('hook-late', '');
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
