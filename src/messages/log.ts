// A room's log, messages.jsonl. It is read from the end, so cost follows what is new, not size.

import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { withFile } from '../base/files.ts';
import { linesFromEnd } from '../base/lines-from-end.ts';
import type { Paths } from '../base/paths.ts';
import type { Draft, Message } from './message.ts';
import { withTypedFields } from './untyped-lines.ts';

const NEWLINE = 0x0a;

export const LOG_FILE = 'messages.jsonl';

export function logPath(paths: Paths, room: string): string {
  return join(paths.root, room, LOG_FILE);
}

/** Skips torn and foreign lines. */
export function* newestFirst(paths: Paths, room: string): Generator<Message> {
  if (!existsSync(logPath(paths, room))) return;
  const file = openSync(logPath(paths, room), 'r');
  try {
    for (const line of linesFromEnd(file)) {
      const message = parseMessage(line);
      if (message) yield message;
    }
  } finally {
    closeSync(file);
  }
}

/** The end of the log, oldest first: back to where `isWanted` fails, and at most `limit`. */
export function messagesWhile(
  paths: Paths,
  room: string,
  isWanted: (message: Message) => boolean,
  limit = Number.POSITIVE_INFINITY,
): Message[] {
  const found: Message[] = [];
  for (const message of newestFirst(paths, room)) {
    if (found.length >= limit || !isWanted(message)) break;
    found.push(message);
  }
  return found.reverse();
}

export function messagesAfter(paths: Paths, room: string, id: number): Message[] {
  return messagesWhile(paths, room, (message) => message.id > id);
}

export function recentMessages(paths: Paths, room: string, limit: number): Message[] {
  return messagesWhile(paths, room, () => true, limit);
}

export function lastMessageId(paths: Paths, room: string): number {
  return findMessage(paths, room, () => true)?.id ?? 0;
}

/** The newest message that matches. */
export function findMessage(
  paths: Paths,
  room: string,
  matches: (message: Message) => boolean,
): Message | undefined {
  for (const message of newestFirst(paths, room)) if (matches(message)) return message;
  return undefined;
}

export function messageById(paths: Paths, room: string, id: number): Message | undefined {
  const found = findMessage(paths, room, (message) => message.id <= id);
  return found?.id === id ? found : undefined;
}

/** Appends and syncs. The caller holds the room's lock. */
export function appendMessages(paths: Paths, room: string, drafts: Draft[], at: Date): Message[] {
  const first = lastMessageId(paths, room) + 1;
  const messages = drafts.map((draft, index) => ({
    id: first + index,
    at: at.toISOString(),
    ...draft,
  }));
  const path = logPath(paths, room);
  mkdirSync(dirname(path), { recursive: true });
  withFile(path, 'a+', undefined, (file) => {
    const lines = messages.map((message) => `${JSON.stringify(message)}\n`).join('');
    writeFileSync(file, endsMidLine(file) ? `\n${lines}` : lines);
    fsyncSync(file);
  });
  return messages;
}

function endsMidLine(file: number): boolean {
  const { size } = fstatSync(file);
  const last = Buffer.alloc(1);
  return size > 0 && readSync(file, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}

function parseMessage(line: string): Message | undefined {
  if (line === '') return undefined;
  try {
    const message = JSON.parse(line.trim());
    const texts = [message.at, message.from, message.to, message.kind, message.text];
    const isWhole = Number.isInteger(message.id) && texts.every((it) => typeof it === 'string');
    return isWhole ? withTypedFields(message) : undefined;
  } catch {
    return undefined;
  }
}
