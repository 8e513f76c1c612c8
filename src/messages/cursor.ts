// How far each member has got in the room's log.
import { rmSync } from 'node:fs';
import { listFolder, readState, writeState } from '../base/files.ts';
import { type Paths, roomState } from '../base/paths.ts';
import { lastMessageId } from './log.ts';
import type { Message } from './message.ts';

/** Everything up to message `id`, and `parts` parts of the next one that the member hears. */
export type Position = { id: number; parts: number };
export type Hearing = 'addressed' | 'everything';

export type Cursor = {
  /** Handed to the agent. */
  told: Position;
  /** The agent's turn went on afterwards, so its model has seen it. */
  read: Position;
  hears: Hearing;
  toldAt?: string;
  readAt?: string;
};

function cursorFile(paths: Paths, room: string, member: string): string {
  return roomState(paths, room, 'cursors', `${member}.json`);
}

export function readCursor(paths: Paths, room: string, member: string): Cursor | undefined {
  return readState(cursorFile(paths, room, member));
}

export function writeCursor(paths: Paths, room: string, member: string, cursor: Cursor): void {
  writeState(cursorFile(paths, room, member), cursor);
}

export function removeCursor(paths: Paths, room: string, member: string): void {
  rmSync(cursorFile(paths, room, member), { force: true });
}

/** A missing cursor starts at the end, so an old or restored home announces nothing. */
export function cursorAtEnd(paths: Paths, room: string): Cursor {
  const end = { id: lastMessageId(paths, room), parts: 0 };
  return { told: end, read: end, hears: 'addressed' };
}

export function listeners(paths: Paths, room: string): string[] {
  return listFolder(roomState(paths, room, 'cursors'))
    .filter((name) => name.endsWith('.json'))
    .map((name) => name.slice(0, -'.json'.length));
}

export function isHeardBy(
  { from, to, quiet }: Pick<Message, 'from' | 'to' | 'quiet'>,
  member: string,
  hears: Hearing,
): boolean {
  if (quiet || from === member) return false;
  return to === member || to === 'all' || hears === 'everything';
}
