// Copies a room's log to the broker as it grows, and remembers how far it has got.

import { dirname } from 'node:path';
import type { Paths } from '../../base/paths.ts';
import { watchTree } from '../../base/watch-tree.ts';
import { isHeardBy, readCursor } from '../../messages/cursor.ts';
import { LOG_FILE, lastMessageId, logPath, messagesAfter } from '../../messages/log.ts';
import type { Message } from '../../messages/message.ts';
import { Throttle } from '../../snapshot/throttle.ts';
import { logCopiedFile } from '../../state/files/remote.ts';
import { listInvitations, logKey } from '../invitations.ts';
import { type Entry, feedOf } from '../protocol/feed.ts';
import { seal } from '../protocol/seal.ts';
import type { Transport } from '../transports/transport.ts';

const GAP_MS = 10;
const BATCH = 200;

export class LogCopy {
  /** Why the last copy stopped short. The next one carries on from there. */
  failure: unknown;
  readonly stop: () => void;
  readonly #paths: Paths;
  readonly #transport: Transport;
  readonly #room: string;
  readonly #feed: string;
  readonly #copying = new Throttle(GAP_MS, () => this.#copy());
  #copied: number;

  constructor(paths: Paths, transport: Transport, host: string, room: string) {
    this.#paths = paths;
    this.#transport = transport;
    this.#room = room;
    this.#feed = feedOf(host, room);
    const end = lastMessageId(paths, room);
    this.#copied = Math.min(logCopiedFile(paths, room).read() ?? end, end);
    this.stop = watchTree(
      dirname(logPath(paths, room)),
      () => false,
      (path) => void ((path === '' || path === LOG_FILE) && this.catchUp()),
    );
  }

  catchUp(): Promise<void> {
    return this.#copying.request();
  }

  ring(member: string): Promise<void> {
    const entry: Entry = { wakes: [member] };
    return this.#transport.append(this.#feed, `${member}-${Date.now()}`, JSON.stringify(entry));
  }

  async #copy(): Promise<void> {
    try {
      const messages = messagesAfter(this.#paths, this.#room, this.#copied);
      for (let start = 0; start < messages.length; start += BATCH) {
        await this.#append(messages.slice(start, start + BATCH));
      }
      this.failure = undefined;
    } catch (error) {
      this.failure = error;
    }
  }

  /** Sent together: waiting for each in turn would fall behind a busy room. */
  async #append(messages: Message[]): Promise<void> {
    const [paths, room] = [this.#paths, this.#room];
    const key = logKey(paths, room);
    const listeners = listInvitations(paths, room).map(({ member }) => ({
      member,
      hears: readCursor(paths, room, member)?.hears ?? 'addressed',
    }));
    const appends = messages.map((message) => {
      const hearers = listeners.filter(({ member, hears }) => isHeardBy(message, member, hears));
      const bare: Entry = { id: message.id, wakes: hearers.map(({ member }) => member) };
      const whole = JSON.stringify({ ...bare, sealed: seal(key, 'log', message) });
      const text = whole.length > this.#transport.largest ? JSON.stringify(bare) : whole;
      return this.#transport.append(this.#feed, `${message.id}-${Date.parse(message.at)}`, text);
    });
    await Promise.all(appends);
    this.#copied = messages.at(-1)?.id ?? this.#copied;
    logCopiedFile(paths, room).write(this.#copied);
  }
}
