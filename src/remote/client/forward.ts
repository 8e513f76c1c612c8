// Has the host run a command line or a tool.
import { createHash } from 'node:crypto';
import type { Results } from '../protocol/requests.ts';
import { type Link, openLink, Unanswered } from './link.ts';
import { RemoteClientState } from './state.ts';

export function forwardCommand(
  env: NodeJS.ProcessEnv,
  argv: string[],
  stdin?: string,
): Promise<Results['command']> {
  const author = env.ROOMS_AS;
  return once(env, [argv, stdin], (link, id) =>
    link.call({ kind: 'command', id, argv, stdin, author }),
  );
}

export function forwardTool(
  env: NodeJS.ProcessEnv,
  verb: string,
  input: Record<string, unknown>,
): Promise<unknown> {
  return once(env, [verb, input], (link, id) => link.call({ kind: 'tool', id, verb, input }));
}

/** Asking again for something that went unanswered repeats its id, in case it was carried out. */
async function once<Result>(
  env: NodeJS.ProcessEnv,
  asked: unknown,
  call: (link: Link, id: string) => Promise<Result>,
): Promise<Result> {
  const link = await openLink(env);
  const clientState = new RemoteClientState(env, link.credentials.id);
  const fingerprint = createHash('sha256').update(JSON.stringify(asked)).digest('hex');
  const id = clientState.idFor(fingerprint);
  try {
    return await call(link, id);
  } catch (error) {
    if (error instanceof Unanswered) clientState.keepId(fingerprint, id);
    throw error;
  } finally {
    await link.close();
  }
}
