// What happened while the owner was away, from the rooms' logs.

import { ownValue } from '../base/own-value.ts';
import type { Paths } from '../base/paths.ts';
import { shorten } from '../base/text.ts';
import { messagesWhile } from '../messages/log.ts';
import type { LogEvent, Message } from '../messages/message.ts';
import { unreadByOwner } from '../messages/unread.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { dayOf, readSpend } from '../sessions/spend.ts';
import { lastLookedFile } from '../state/files/home.ts';

export type DigestEntry = { id: string; at: string; text: string };

export type RoomDigest = {
  room: string;
  finished: DigestEntry[];
  decided: DigestEntry[];
  defaulted: DigestEntry[];
  /** Merges, landings, drops and the room's closing. */
  other: DigestEntry[];
  /** What members wrote to the owner, however long ago, that the owner has not read. */
  unread: DigestEntry[];
  /** The agents' own estimate. It is kept by day, so it counts from the start of the first. */
  spent_usd: number;
};

const HEADINGS: Partial<Record<LogEvent, 'finished' | 'decided' | 'defaulted' | 'other'>> = {
  finished: 'finished',
  answered: 'decided',
  defaulted: 'defaulted',
  merged: 'other',
  reverted: 'other',
  pushed: 'other',
  landed: 'other',
  dropped: 'other',
  closed: 'other',
  overrode: 'other',
};

/** The rooms in which anything happened since then. */
export function digestOf(
  home: Home,
  rooms: readonly Pick<Room, 'name'>[],
  since: Date,
): RoomDigest[] {
  return rooms.map((room) => roomDigest(home, room, since)).filter(hasNews);
}

function hasNews({ finished, decided, defaulted, other, unread }: RoomDigest): boolean {
  return [finished, decided, defaulted, other, unread].some((entries) => entries.length > 0);
}

export function lastLooked(paths: Paths): Date | undefined {
  const at = lastLookedFile(paths).read();
  return at ? new Date(at) : undefined;
}

export function markLooked(paths: Paths, at: Date): void {
  lastLookedFile(paths).write(at.toISOString());
}

function roomDigest(home: Home, room: Pick<Room, 'name'>, since: Date): RoomDigest {
  const digest: RoomDigest = {
    room: room.name,
    finished: [],
    decided: [],
    defaulted: [],
    other: [],
    unread: unreadByOwner(home, room.name).map(unreadEntryOf),
    spent_usd: 0,
  };
  for (const message of messagesWhile(home, room.name, ({ at }) => new Date(at) >= since)) {
    const heading = message.event && ownValue(HEADINGS, message.event);
    if (heading) digest[heading].push(entryOf(message));
  }
  for (const [day, dollars] of Object.entries(readSpend(home, room.name).days)) {
    if (day >= dayOf(since)) digest.spent_usd += dollars;
  }
  return digest;
}

function entryOf({ about = '', at, text, card }: Message): DigestEntry {
  const [firstLine = ''] = text.split('\n');
  return { id: about, at, text: card?.title ? `${firstLine} (${card.title})` : firstLine };
}

function unreadEntryOf({ id, at, from, text }: Message): DigestEntry {
  return { id: `#${id}`, at, text: `Unread from ${from}: ${shorten(text, 160)}` };
}
