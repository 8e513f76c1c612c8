// Background work has no terminal to fail in, so its failures wait here until it succeeds again.
import { join } from 'node:path';
import { readState, writeState } from '../base/files.ts';
import type { Paths } from '../base/paths.ts';

function noticesFile(paths: Paths): string {
  return join(paths.state, 'notices.json');
}

export function readNotices(paths: Paths): string[] {
  return Object.values(readState<Record<string, string>>(noticesFile(paths)) ?? {});
}

/** Sets the notice on a subject, or clears it when there is no text. */
export function setNotice(paths: Paths, subject: string, text?: string): void {
  const notices = readState<Record<string, string>>(noticesFile(paths)) ?? {};
  if (notices[subject] === text) return;
  writeState(noticesFile(paths), { ...notices, [subject]: text }, { durable: false });
}
