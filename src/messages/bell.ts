// Flag files that a shell hook can test with `[ -s file ]`, so that it starts no Node for nothing.
import { appendFileSync, mkdirSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';

export function ring(file: string): void {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, '.');
}

export function isRinging(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

/** Leaves a silent bell untouched, since any write would wake its watcher again. */
export function silence(file: string): void {
  if (isRinging(file)) truncateSync(file);
}
