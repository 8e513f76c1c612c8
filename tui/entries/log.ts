import type { Paths } from '../../src/base/paths.ts';
import { recentMessages } from '../../src/messages/log.ts';
import type { Message } from '../../src/messages/message.ts';
import { threadsOf } from '../../src/messages/threads.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { type Entry, keyOf } from './entry.ts';

export type LogFilter = { kind?: string; member?: string };

const MOST_MESSAGES = 2000;
const FEWEST_FOR_A_ROOM = 50;

/** The ends of the rooms' logs, each read again only when it has grown. */
export class LogTails {
  readonly #paths: Paths;
  #tails = new Map<string, Message[]>();

  constructor(paths: Paths) {
    this.#paths = paths;
  }

  /** Threads in the order of their latest message, each with its replies under it. */
  entries(views: RoomView[], filter: LogFilter): Entry[] {
    const limit = Math.max(FEWEST_FOR_A_ROOM, Math.floor(MOST_MESSAGES / views.length));
    const earlier = this.#tails;
    this.#tails = new Map();
    const threads = views.flatMap((view) => {
      const name = `${view.room.name} ${view.lastMessageId} ${limit}`;
      const tail = earlier.get(name) ?? recentMessages(this.#paths, view.room.name, limit);
      this.#tails.set(name, tail);
      return threadsOf(tail).map(({ message, replies }) => ({
        view,
        thread: [message, ...replies],
        at: (replies.at(-1) ?? message).at,
      }));
    });
    return threads
      .filter(({ thread }) => thread.some((message) => matches(message, filter)))
      .sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at))
      .flatMap(({ view, thread }) =>
        thread.map((message): Entry => {
          return { kind: 'message', key: keyOf(view.room.name, message.id), view, message, thread };
        }),
      );
  }

  /** Everyone who wrote or was written to in what was last read. */
  members(): string[] {
    const names = [...this.#tails.values()].flat().flatMap(({ from, to }) => [from, to]);
    return [...new Set(names)].filter((name) => name !== 'all').sort();
  }
}

function matches(message: Message, { kind, member }: LogFilter): boolean {
  return (
    (!kind || message.kind === kind) && (!member || [message.from, message.to].includes(member))
  );
}
