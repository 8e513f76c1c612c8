import { createHash } from 'node:crypto';
import { openLink, Unanswered } from './link.ts';
import { Outpost } from './outpost.ts';
import type { Results } from './requests.ts';

/** Has the host run a command line. Typing an unanswered one again repeats its id. */
export async function forwardCommand(
  env: NodeJS.ProcessEnv,
  argv: string[],
  stdin?: string,
): Promise<Results['command']> {
  const link = await openLink(env);
  const outpost = new Outpost(env, link.credentials.id);
  const fingerprint = createHash('sha256')
    .update(JSON.stringify([argv, stdin]))
    .digest('hex');
  const id = outpost.idFor(fingerprint);
  try {
    return await link.call({ kind: 'command', id, argv, stdin, author: env.ROOMS_AS });
  } catch (error) {
    if (error instanceof Unanswered) outpost.keepId(fingerprint, id);
    throw error;
  } finally {
    await link.close();
  }
}
