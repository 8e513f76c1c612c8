// For looking at every session at once, where one target that hangs must not hold up the rest.
import { spawn } from 'node:child_process';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { NoAnswer, type Reply, type RunOptions } from '../target.ts';
import type { RemoteTarget } from './client.ts';

const PATIENCE_MS = 2000;
const KNOCK_GAP_MS = 10_000;
/** A mark older than this is ignored. */
const MARK_LIFE_MS = 60_000;

/**
 * Runs a program with a short time-out. A target that exceeds it is marked in `markFile`, and
 * every process then gives up on it at once, until a call in the background gets through.
 */
export async function glanceAt(
  target: RemoteTarget,
  markFile: string,
  argv: readonly string[],
  options?: RunOptions,
): Promise<Reply> {
  const started = Date.now();
  const age = started - (statSync(markFile, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (age > MARK_LIFE_MS) {
    try {
      return await target.run(argv, { ...options, timeoutMs: PATIENCE_MS });
    } catch (error) {
      // A quick failure delays nobody, so the next call is left to report its cause.
      if (Date.now() - started < PATIENCE_MS / 2) throw error;
    }
  }
  if (age > KNOCK_GAP_MS) knock(target, markFile);
  throw new NoAnswer(`${target.name} does not answer`);
}

function knock(target: RemoteTarget, markFile: string): void {
  mkdirSync(dirname(markFile), { recursive: true });
  writeFileSync(markFile, '.');
  const { argv, env } = target.piped(['true']);
  const script = ['-c', '"$@" && rm -f -- "$0"', markFile, ...argv];
  spawn('/bin/sh', script, { env, cwd: '/', detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
