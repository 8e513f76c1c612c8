// The one way to change a room: lock, read again, check, write, announce.

import { refuseOn } from '../base/errors.ts';
import { withLock } from '../base/locks.ts';
import { stamp } from '../base/time.ts';
import { lastMessageId } from '../messages/log.ts';
import { type Draft, MAX_MESSAGE_LENGTH } from '../messages/message.ts';
import type { Document } from '../record/document.ts';
import { fileFor, formatId, splitId } from '../record/layout.ts';
import type { Card } from '../room/card.ts';
import type { EditedHold } from '../room/hand-edit.ts';
import type { Item } from '../room/item.ts';
import { addLogLine } from '../room/item-sections.ts';
import { asKind, loadRecord, loadRoom, recordIn, requireRoom } from '../room/load.ts';
import { type AnyRecord, idOfFile } from '../room/parse-record.ts';
import { type Source, shortHash } from '../room/record.ts';
import { type Room, unreadableObjection } from '../room/room.ts';
import { markChanged } from '../state/files/archive.ts';
import { idsFile, openCardFile, replyFile } from '../state/files/records.ts';
import { locks } from '../state/locks.ts';
import { authorName, senderName } from './actor.ts';
import type { Context } from './context.ts';
import { carryOut, type JournalEntry, recover } from './journal.ts';
import { noteChange, requestSweep } from './sweep-request.ts';
import { heldChangesFor, noteWritten, writesFor } from './writes.ts';

export type Announcement = Omit<Draft, 'from'> & { from?: string };

/** What a change reads and queues. Nothing is written until its work returns. */
export class Change {
  readonly context: Context;
  readonly name: string;
  readonly at: Date;
  readonly saved = new Map<string, Document>();
  readonly drafts: Draft[] = [];
  /** Holds that end with no record to say so. */
  readonly released: EditedHold[] = [];
  /** The files in the way of each edited hold that was read, by the hold's own file. */
  readonly #strays = new Map<string, string[]>();
  #room: Room | undefined;

  constructor(context: Context, name: string) {
    this.context = context;
    this.name = name;
    this.at = context.now();
  }

  /** The whole room. Ask for it first when you need it, so that `item` gives the same objects. */
  async room(): Promise<Room> {
    this.#room ??= await loadRoom(this.context.home, this.name);
    for (const { file, edit } of this.#room.edited) this.#strays.set(file, edit.strays);
    return this.#room;
  }

  async record(id: string): Promise<AnyRecord> {
    if (this.#room) return recordIn(this.#room, id);
    const record = await loadRecord(this.context.home, this.name, id);
    if (record.edit) this.#strays.set(record.file, record.edit.strays);
    return record;
  }

  async item(id: string): Promise<Item> {
    return asKind(await this.record(id), 'item');
  }

  async card(id: string): Promise<Card> {
    return asKind(await this.record(id), 'card');
  }

  /** Queues a record whose `doc` has been edited. Save the most important record first. */
  save({ file, doc }: Pick<Source, 'file' | 'doc'>): void {
    // An unreadable brief has a blank stand-in, which must never replace it.
    if (this.#room && file === 'BRIEF.md') refuseOn(unreadableObjection(this.#room, 'BRIEF'));
    if (doc.frontMatter.fields.has('updated')) doc.setField('updated', stamp(this.at));
    this.saved.set(file, doc);
  }

  /** Lets go of a hold whose file is gone or cannot be read. */
  release(hold: EditedHold): void {
    this.released.push(hold);
  }

  /** The files that this change moves to notes/. */
  get strays(): string[] {
    const settled = [...this.saved.keys(), ...this.released.map(({ file }) => file)];
    return settled.flatMap((file) => this.#strays.get(file) ?? []);
  }

  /** Adds a line to an item's Log, and saves the item. */
  log(item: Source, text: string): void {
    const { actor, home } = this.context;
    addLogLine(item.doc, this.at, authorName(actor, this.name, home.env), text);
    this.save(item);
  }

  /** Queues a new record under the next id with this prefix. */
  async create(prefix: string, title: string, make: (id: string) => Document): Promise<Source> {
    const id = await this.#nextId(prefix);
    const source = { id, file: fileFor(id, title), doc: make(id) };
    this.save(source);
    return source;
  }

  /** Queues a message from the actor, and gives the id that it will have. */
  announce(announcement: Announcement): { id: number } {
    const { actor, home } = this.context;
    const { from = senderName(actor, this.name), to, kind, text, ...rest } = announcement;
    this.drafts.push({ from, to, kind, text: text.slice(0, MAX_MESSAGE_LENGTH * 2), ...rest });
    return { id: lastMessageId(home, this.name) + this.drafts.length };
  }

  /** The highest number is remembered, so that deleting a record does not free its id. */
  async #nextId(prefix: string): Promise<string> {
    const { records, problems } = await this.room();
    const file = idsFile(this.context.home, this.name);
    const issued = file.read() ?? {};
    let highest = issued[prefix] ?? 0;
    for (const id of [...records.keys(), ...problems.map((problem) => problem.id ?? '')]) {
      const parts = splitId(id);
      if (parts?.prefix === prefix) highest = Math.max(highest, parts.number);
    }
    file.write({ ...issued, [prefix]: highest + 1 });
    return formatId(prefix, highest + 1);
  }
}

/** Runs `work` under the room's lock, which covers file I/O only: start no subprocess inside. */
export async function changeRoom<Result>(
  context: Context,
  room: string,
  work: (change: Change) => Result | Promise<Result>,
): Promise<Result> {
  await requireRoom(context.home, room);
  return changeFolder(context, room, work);
}

/** The same for a room that may not exist yet. */
export function changeFolder<Result>(
  context: Context,
  room: string,
  work: (change: Change) => Result | Promise<Result>,
): Promise<Result> {
  const { home } = context;
  const reply = replyFileFor(context, room);
  let hasWritten = false;
  return withLock(locks.room(home, room), async () => {
    await recover(home, room);
    const earlier = reply?.read();
    // The same request ran the same work, so its result has the same type.
    if (earlier) return earlier.result as Result;

    const change = new Change(context, room);
    const result = await work(change);
    hasWritten = change.saved.size > 0 || change.drafts.length > 0;
    if (hasWritten) await commit(change, reply && { file: reply.path, result });
    return result;
  }).finally(() => hasWritten && requestSweep(context));
}

async function commit(change: Change, reply: JournalEntry['reply']): Promise<void> {
  const { context, name, saved, drafts, at, strays, released } = change;
  const { home } = context;
  const writes = await writesFor(home, name, saved, strays);
  const held = heldChangesFor(
    home,
    name,
    saved,
    released.map(({ id }) => id),
  );
  noteChange(home);
  markChanged(home, name);
  noteWritten(home, name, saved);
  for (const file of saved.keys()) {
    const id = file.startsWith('decisions/') && idOfFile(file);
    if (id) openCardFile(home, name, id).remove();
  }
  const lastId = lastMessageId(home, name);
  await carryOut(home, name, { writes, held, drafts, lastId, at: at.toISOString(), reply });
}

const changesByContext = new WeakMap<Context, number>();

/** One request may make several changes, and each remembers its own result. */
function replyFileFor(context: Context, room: string) {
  if (context.requestId === undefined) return undefined;
  const count = (changesByContext.get(context) ?? 0) + 1;
  changesByContext.set(context, count);
  return replyFile(context.home, room, `${shortHash(context.requestId)}-${count}`);
}
