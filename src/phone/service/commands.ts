// Runs a service manager's commands. Each gives why it failed, if it did.
import { setTimeout as sleep } from 'node:timers/promises';
import { explain } from '../../base/errors.ts';
import { run } from '../../base/run.ts';
import { shorten } from '../../base/text.ts';
import type { Home } from '../../record/home.ts';

const RETRY_MS = 250;

export async function failureOf(
  { env }: Home,
  [program = '', ...args]: string[],
): Promise<string | undefined> {
  try {
    const { ok, stderr } = await run(program, args, { env, timeoutMs: 120_000 });
    return ok ? undefined : shorten(stderr, 200) || `${program} failed.`;
  } catch (error) {
    return explain(error);
  }
}

/** Tries the command until it succeeds or the time is up. */
export async function failureAfter(
  home: Home,
  command: string[],
  patienceMs: number,
): Promise<string | undefined> {
  for (const deadline = Date.now() + patienceMs; ; await sleep(RETRY_MS)) {
    const failure = await failureOf(home, command);
    if (!failure || Date.now() >= deadline) return failure;
  }
}
