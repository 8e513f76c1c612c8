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
  return read === undefined ? [] : messagesAfter(paths, room, read).filter(isForOwner);
}

/** Notes where the unread messages begin, before they are appended. Hold the room's lock. */
export function expectUnread(paths: Paths, room: string, drafts: Draft[]): void {
  if (!drafts.some(isForOwner)) return;
  const file = ownerReadFile(paths, room);
  const last = lastMessageId(paths, room);
  file.write(Math.min(file.read() ?? last, last));
}

/** Marks messages as read up to and including `upTo`, so that one not yet shown stays unread. */
export function markReadByOwner(paths: Paths, room: string, upTo: number): Promise<void> {
  return withLock(locks.room(paths, room), () => {
    const file = ownerReadFile(paths, room);
    const next = unreadByOwner(paths, room).find(({ id }) => id > upTo);
    if (next) file.write(next.id - 1);
    else file.remove();
  });
}
