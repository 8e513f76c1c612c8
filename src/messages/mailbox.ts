// A member's side of the log: taking what is new, and confirming that it was read.

import { withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import type { StateFile } from '../state/file.ts';
import { bellFile, cursorFile, toldFile } from '../state/files/messages.ts';
import { locks } from '../state/locks.ts';
import { isRinging, ring, silence } from './bell.ts';
import { type Cursor, cursorAtEnd, type Hearing, isHeardBy, type Position } from './cursor.ts';
import { findMessage, messagesAfter } from './log.ts';
import type { Message } from './message.ts';
import { BATCH_LENGTH, presentMessage } from './present.ts';

/** What to hand to the agent. `more` says that the bell has been rung again for the rest. */
export type Batch = { text: string; messages: Message[]; more: boolean };

export class Mailbox {
  readonly bell: string;
  readonly toldFlag: string;
  readonly #address: [paths: Paths, room: string, member: string];
  readonly #cursor: StateFile<Cursor>;

  constructor(paths: Paths, room: string, member: string) {
    this.#address = [paths, room, member];
    this.#cursor = cursorFile(paths, room, member);
    this.bell = bellFile(paths, room, member).path;
    this.toldFlag = toldFile(paths, room, member).path;
  }

  /** Starts listening from the end of the log, or keeps the place that the member has. */
  open(hears?: Hearing): Promise<void> {
    const [paths, room] = this.#address;
    // Under the room's lock too, so that no message falls between reading the end and listening.
    return this.#locked(() =>
      withLock(locks.room(paths, room), () => {
        const cursor = this.#cursor.read() ?? cursorAtEnd(paths, room);
        this.#cursor.write({ ...cursor, hears: hears ?? cursor.hears });
      }),
    );
  }

  /** For a member whose place was lost: it is told again all that was sent since this time. */
  async reopen(since: number): Promise<void> {
    const [paths, room] = this.#address;
    await this.open();
    await this.#locked(() => {
      const cursor = this.#cursor.read();
      const id = findMessage(paths, room, ({ at }) => Date.parse(at) < since)?.id ?? 0;
      if (cursor && id < cursor.read.id) this.#cursor.write({ ...cursor, read: { id, parts: 0 } });
    });
    await this.rewind();
  }

  /** Stops listening, for a member that leaves. */
  close(): Promise<void> {
    return this.#locked(() => {
      this.#cursor.remove();
      silence(this.bell);
      silence(this.toldFlag);
    });
  }

  /** Cheap enough to ask of every room at every tick. */
  hasMail(): boolean {
    return isRinging(this.bell) || isRinging(this.toldFlag);
  }

  /** The messages that the member is not known to have read. It moves no cursor. */
  unread(): Message[] {
    const cursor = this.#cursor.read();
    return cursor ? this.#heardAfter(cursor.read, cursor) : [];
  }

  /** Mends a silent bell from the log. */
  async ringIfUnread(): Promise<void> {
    if (this.unread().length === 0) return;
    await this.#locked(() => {
      if (!this.hasMail() && this.unread().length > 0) ring(this.bell);
    });
  }

  /** Marks the next batch as told, and gives it. */
  take(length: number = BATCH_LENGTH): Promise<Batch | undefined> {
    return this.#locked(() => {
      // The flag goes up before the bell goes quiet, so a crash in between leaves a trace.
      const hadUnconfirmed = isRinging(this.toldFlag);
      if (isRinging(this.bell)) ring(this.toldFlag);
      silence(this.bell);
      const cursor = this.#cursor.read();
      const taken = cursor && this.#nextBatch(cursor, length);
      if (taken?.batch.more) ring(this.bell);
      if (!cursor || !taken?.batch.text) {
        if (!hadUnconfirmed) silence(this.toldFlag);
        return undefined;
      }
      ring(this.toldFlag);
      const toldAt = new Date().toISOString();
      this.#cursor.write({ ...cursor, told: taken.told, toldAt });
      return taken.batch;
    });
  }

  /** The turn went on after a hand-over, so everything told has been read. */
  confirm(): Promise<void> {
    return this.#locked(() => {
      const cursor = this.#cursor.read();
      if (cursor && isRinging(this.toldFlag)) {
        const readAt = new Date().toISOString();
        this.#cursor.write({ ...cursor, read: cursor.told, readAt });
        // A `take` that was killed may have silenced the bell without handing anything over.
        const isUntold = !isRinging(this.bell) && this.#heardAfter(cursor.told, cursor).length > 0;
        if (isUntold) ring(this.bell);
      }
      silence(this.toldFlag);
    });
  }

  /** After a kill or a failed turn: what was told but not read will be told again. */
  rewind(): Promise<void> {
    return this.#locked(() => {
      const cursor = this.#cursor.read();
      if (!cursor) return;
      this.#cursor.write({ ...cursor, told: cursor.read });
      if (this.#heardAfter(cursor.read, cursor).length > 0) ring(this.bell);
      silence(this.toldFlag);
    });
  }

  #heardAfter({ id }: Position, { hears }: Cursor): Message[] {
    const [paths, room, member] = this.#address;
    return messagesAfter(paths, room, id).filter((message) => isHeardBy(message, member, hears));
  }

  #nextBatch(cursor: Cursor, length: number): { batch: Batch; told: Position } {
    const [, room] = this.#address;
    const batch: Batch = { text: '', messages: [], more: false };
    let told = cursor.told;
    for (const message of this.#heardAfter(told, cursor)) {
      for (const part of presentMessage(room, message).slice(told.parts)) {
        const text = batch.text === '' ? part : `${batch.text}\n\n${part}`;
        if (text.length > length) return { batch: { ...batch, more: true }, told };
        batch.text = text;
        told = { id: told.id, parts: told.parts + 1 };
      }
      batch.messages.push(message);
      told = { id: message.id, parts: 0 };
    }
    return { batch, told };
  }

  /** Not the member's own lock: a start holds that one while it waits for the first hook. */
  #locked<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const [paths, room, member] = this.#address;
    return withLock(locks.mailbox(paths, room, member), work);
  }
}
