import type { Paths } from '../base/paths.ts';
import { bellFile, ring } from './bell.ts';
import { cursorAtEnd, isHeardBy, listeners, readCursor, writeCursor } from './cursor.ts';
import { appendMessages, lastMessageId } from './log.ts';
import type { Draft, Message } from './message.ts';

/** Saves messages and rings for those who hear them. The caller holds the room's lock. */
export function post(paths: Paths, room: string, drafts: Draft[], at: Date): Message[] {
  if (drafts.length === 0) return [];
  placeCursors(paths, room, drafts);
  const messages = appendMessages(paths, room, drafts, at);
  ringFor(paths, room, messages);
  return messages;
}

export function ringFor(paths: Paths, room: string, messages: Message[]): void {
  for (const member of listeners(paths, room)) {
    const hears = readCursor(paths, room, member)?.hears ?? 'addressed';
    if (messages.some((message) => isHeardBy(message, member, hears))) {
      ring(bellFile(paths, room, member));
    }
  }
}

/**
 * Gives an addressee that has not started yet a cursor before the new messages, so they wait
 * for it. A cursor past the end, left by a log that was cut short, is moved back likewise.
 */
function placeCursors(paths: Paths, room: string, drafts: Draft[]): void {
  const addressees = drafts
    .filter(({ to, quiet }) => !quiet && to !== 'owner')
    .map(({ to }) => (to === 'all' ? 'lead' : to));
  const end = lastMessageId(paths, room);
  for (const member of new Set([...addressees, ...listeners(paths, room)])) {
    const cursor = readCursor(paths, room, member);
    if (cursor && cursor.told.id <= end) continue;
    const hears = cursor?.hears ?? 'addressed';
    writeCursor(paths, room, member, { ...cursorAtEnd(paths, room), hears });
  }
}
