// How far each member has got in the room's log.

import type { Paths } from '../base/paths.ts';
import { type Cursor, cursorFile } from '../state/files/messages.ts';
import { lastMessageId } from './log.ts';
import type { Message } from './message.ts';

export type { Cursor };
export type Position = Cursor['told'];
export type Hearing = Cursor['hears'];

export function readCursor(paths: Paths, room: string, member: string): Cursor | undefined {
  return cursorFile(paths, room, member).read();
}

/** A missing cursor starts at the end, so an old or restored home announces nothing. */
export function cursorAtEnd(paths: Paths, room: string): Cursor {
  const end = { id: lastMessageId(paths, room), parts: 0 };
  return { told: end, read: end, hears: 'addressed' };
}

export function listeners(paths: Paths, room: string): string[] {
  return cursorFile.list(paths, room);
}

export function isHeardBy(
  { from, to, quiet }: Pick<Message, 'from' | 'to' | 'quiet'>,
  member: string,
  hears: Hearing,
): boolean {
  if (quiet || from === member) return false;
  return to === member || to === 'all' || hears === 'everything';
}
