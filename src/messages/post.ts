import type { Paths } from '../base/paths.ts';
import { bellFile, cursorFile } from '../state/files/messages.ts';
import { ring } from './bell.ts';
import { type Cursor, cursorAtEnd, isHeardBy, listeners, readCursor } from './cursor.ts';
import { appendMessages } from './log.ts';
import type { Draft, Message } from './message.ts';
import { expectUnread } from './unread.ts';

type Cursors = Map<string, Cursor | undefined>;

/** Saves messages and rings the bells of their recipients. The caller holds the room's lock. */
export function post(paths: Paths, room: string, drafts: Draft[], at: Date): Message[] {
  if (drafts.length === 0) return [];
  const cursors = cursorsOf(paths, room);
  placeCursors(paths, room, drafts, cursors);
  expectUnread(paths, room, drafts);
  const messages = appendMessages(paths, room, drafts, at);
  ringFor(paths, room, messages, cursors);
  return messages;
}

export function ringFor(
  paths: Paths,
  room: string,
  messages: Message[],
  cursors: Cursors = cursorsOf(paths, room),
): void {
  for (const [member, cursor] of cursors) {
    if (messages.some((message) => isHeardBy(message, member, cursor?.hears ?? 'addressed'))) {
      ring(bellFile(paths, room, member).path);
    }
  }
}

function cursorsOf(paths: Paths, room: string): Cursors {
  return new Map(listeners(paths, room).map((member) => [member, readCursor(paths, room, member)]));
}

/**
 * Gives an addressee that has not started yet a cursor before the new messages, so they wait
 * for it. A cursor past the end, left by a log that was cut short, is moved back likewise.
 */
function placeCursors(paths: Paths, room: string, drafts: Draft[], cursors: Cursors): void {
  const addressees = drafts
    .filter(({ to, quiet }) => !quiet && to !== 'owner')
    .map(({ to }) => (to === 'all' ? 'lead' : to));
  const atEnd = cursorAtEnd(paths, room);
  for (const member of new Set([...addressees, ...cursors.keys()])) {
    const cursor = cursors.get(member);
    if (cursor && cursor.told.id <= atEnd.told.id) continue;
    const placed = { ...atEnd, hears: cursor?.hears ?? atEnd.hears };
    cursorFile(paths, room, member).write(placed);
    cursors.set(member, placed);
  }
}
