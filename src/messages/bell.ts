// Flag files that a shell hook can test with `[ -s file ]`, so that it starts no Node for nothing.
import { appendFileSync, mkdirSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Paths, roomState } from '../base/paths.ts';

/** Not empty while the member has messages that it has not been told. */
export function bellFile(paths: Paths, room: string, member: string): string {
  return roomState(paths, room, 'bells', member);
}

/** Not empty while the member has been told more than it is known to have read. */
export function toldFile(paths: Paths, room: string, member: string): string {
  return `${bellFile(paths, room, member)}.told`;
}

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
