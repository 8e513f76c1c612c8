// A change that takes several steps is noted first, so that the next process can finish it.
// A crash before its first write drops the whole change. After that write, the change is finished.

import { basename } from 'node:path';
import { messagesAfter } from '../messages/log.ts';
import { post, ringFor } from '../messages/post.ts';
import type { Home } from '../record/home.ts';
import { MAX_RECORD_BYTES } from '../record/layout.ts';
import { saveCopies } from '../room/held-copies.ts';
import { shortHash } from '../room/record.ts';
import type { Content } from '../state/file.ts';
import { journalFile, replyFile } from '../state/files/records.ts';

export type JournalEntry = Content<typeof journalFile>;

export async function hashOfFile(home: Home, room: string, file: string): Promise<string> {
  const bytes = await home.storageBackend.read(`${room}/${file}`, MAX_RECORD_BYTES);
  return bytes ? shortHash(bytes) : 'absent';
}

/** The caller holds the room's lock. */
export async function carryOut(home: Home, room: string, entry: JournalEntry): Promise<void> {
  const { writes, drafts, held, reply } = entry;
  const needsNote = drafts.length > 0 || writes.length > 1 || Boolean(held ?? reply);
  if (needsNote) journalFile(home, room).write(entry, { durable: writes.length > 0 });
  for (const write of writes) await store(home, room, write);
  if (held) saveCopies(home, room, held);
  post(home, room, drafts, new Date(entry.at));
  if (needsNote) conclude(home, room, entry);
}

/** Finishes or drops what an earlier process left half done. The caller holds the room's lock. */
export async function recover(home: Home, room: string): Promise<void> {
  const entry = journalFile(home, room).read();
  if (!entry) return;
  const posted = messagesAfter(home, room, entry.lastId);
  const [first, ...rest] = entry.writes;
  const hasBegun = first
    ? (await hashOfFile(home, room, first.file)) !== first.before
    : posted.length > 0;
  if (!hasBegun) {
    journalFile(home, room).remove();
    return;
  }
  for (const write of rest) {
    // A file that has changed since was written already, or edited by hand.
    if ((await hashOfFile(home, room, write.file)) === write.before) await store(home, room, write);
  }
  if (entry.held) saveCopies(home, room, entry.held);
  ringFor(home, room, posted);
  post(home, room, entry.drafts.slice(posted.length), new Date(entry.at));
  conclude(home, room, entry);
}

async function store(
  home: Home,
  room: string,
  write: JournalEntry['writes'][number],
): Promise<void> {
  const path = `${room}/${write.file}`;
  if (write.isRemoval) await home.storageBackend.remove?.(path);
  else await home.storageBackend.write(path, Buffer.from(write.content, 'base64'));
}

function conclude(home: Home, room: string, { reply }: JournalEntry): void {
  if (reply) {
    replyFile(home, room, basename(reply.file, '.json')).write({
      done: true,
      result: reply.result,
    });
  }
  journalFile(home, room).remove();
}
