// What members have written to the owner, and how much of it the owner has read.
import { withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { ownerReadFile } from '../state/files/messages.ts';
import { locks } from '../state/locks.ts';
import { lastMessageId, messagesAfter } from './log.ts';
import type { Draft, Message } from './message.ts';

/** Cards and warnings reach the owner in their own ways, and are logged as quiet. */
function isForOwner({ from, to, quiet }: Draft): boolean {
  return to === 'owner' && from !== 'owner' && !quiet;
}

/** Oldest first. With nothing unread, the log is not opened. */
export function unreadByOwner(paths: Paths, room: string): Message[] {
  const read = ownerReadFile(paths, room).read();
  if (!read) return [];
  const isUnread = (message: Message) => isForOwner(message) && !read.also.includes(message.id);
  return messagesAfter(paths, room, read.upTo).filter(isUnread);
}

/** Notes where the unread messages begin, before they are appended. Hold the room's lock. */
export function expectUnread(paths: Paths, room: string, drafts: Draft[]): void {
  if (!drafts.some(isForOwner)) return;
  const file = ownerReadFile(paths, room);
  const last = lastMessageId(paths, room);
  const { upTo = last, also = [] } = file.read() ?? {};
  file.write({ upTo: Math.min(upTo, last), also: also.filter((id) => id <= last) });
}

/**
 * Marks messages as read up to and including `upTo`, so that one not yet shown stays unread.
 * @param from Only this member's.
 */
export function markReadByOwner(
  paths: Paths,
  room: string,
  upTo: number,
  from?: string,
): Promise<void> {
  const isShown = (message: Message) => message.id <= upTo && (!from || message.from === from);
  return withLock(locks.room(paths, room), () => {
    const file = ownerReadFile(paths, room);
    const unread = unreadByOwner(paths, room);
    const next = unread.find((message) => !isShown(message));
    if (!next) return file.remove();
    const read = [...(file.read()?.also ?? []), ...unread.filter(isShown).map(({ id }) => id)];
    file.write({ upTo: next.id - 1, also: read.filter((id) => id > next.id) });
  });
}
