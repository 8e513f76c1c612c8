/// <reference path="./fs-native-extensions.d.ts" />
// Kernel file locks: they end with their holder, so there is never a stale one to clear.
// src/state/locks.ts lists them all, in the order in which they are taken.
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock as tryKernelLock } from 'fs-native-extensions';
import { refuse } from './errors.ts';

export type Release = () => void;

const DEFAULT_TIMEOUT_MS = 60_000;

/** Takes the lock if it is free. Each call opens its own descriptor, so it is not re-entrant. */
export function tryLock(path: string): Release | undefined {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'a');
  if (tryKernelLock(file)) return () => closeSync(file);
  closeSync(file);
  return undefined;
}

export function isLocked(path: string): boolean {
  const release = tryLock(path);
  release?.();
  return release === undefined;
}

/** Polls rather than blocks: waiters parked in Node's four I/O threads could starve the holder. */
export async function withLock<Result>(
  path: string,
  work: () => Result | Promise<Result>,
  timeoutMs: number = DEFAULT_TIMEOUT_MS,
): Promise<Result> {
  const deadline = Date.now() + timeoutMs;
  let release = tryLock(path);
  for (let pause = 2; !release; pause = Math.min(pause * 2, 40)) {
    if (Date.now() > deadline) {
      refuse(`Another rooms process keeps holding ${path}. Resume or end it, then try again.`);
    }
    await sleep(pause * (0.5 + Math.random()));
    release = tryLock(path);
  }
  try {
    return await work();
  } finally {
    release();
  }
}
