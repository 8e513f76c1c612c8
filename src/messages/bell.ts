// Flag files that a shell hook can test with `[ -s file ]`, so that it starts no Node for nothing.
import { appendFileSync, mkdirSync, statSync, truncateSync, unlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode } from '../base/errors.ts';
import { ifExists } from '../base/files.ts';

export function ring(file: string): void {
  mkdirSync(dirname(file), { recursive: true });
  try {
    appendFileSync(file, '.');
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    // A member's bell links to its conversation's, whose folder has been deleted.
    ifExists(() => unlinkSync(file));
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, '.');
  }
}

export function isRinging(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

/** Leaves a silent bell untouched, since any write would wake its watcher again. */
export function silence(file: string): void {
  if (isRinging(file)) truncateSync(file);
}
