import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../record/home.ts';
import { FOLDERS, isRecordFile, isRoomName } from '../record/layout.ts';
import { readRoomFile, recordFiles, roomExists, roomFrom } from '../room/load.ts';
import { type AnyRecord, idOfFile, type Problem, type RoomFiles } from '../room/parse-record.ts';
import type { Room } from '../room/room.ts';
import { heldFile } from '../state/files/records.ts';
import { readIndexed } from './index-file.ts';

const SAVE_MS = 100;

/** Keeps a home's records in memory, and rereads only what it is told has changed. */
export class RoomCache {
  readonly #home: Home;
  readonly #isLeftOut: (room: string) => boolean;
  readonly #files = new Map<string, RoomFiles>();
  readonly #assembled = new Map<string, Room>();
  /** Each room's stamp when it was last read whole, which makes rereading an idle home cheap. */
  readonly #stamps = new Map<string, string | undefined>();
  readonly #changed = new Set<string>();
  /** When the copies of each room's holds were written, as of its last assembly. */
  readonly #copiedAt = new Map<string, number>();
  #waitedAt = 0;

  /** @param isLeftOut Whether to pass over a room when the whole home is read. */
  constructor(home: Home, isLeftOut: (room: string) => boolean = () => false) {
    this.#home = home;
    this.#isLeftOut = isLeftOut;
  }

  /** In name order. A room that has not changed is the same object as before. */
  rooms(): Room[] {
    return [...this.#assembled.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** @param paths Files or folders as the backend reports them; `''` is the whole home. */
  async reread(...paths: string[]): Promise<void> {
    try {
      for (const path of paths) await this.#rereadPath(path);
    } finally {
      await this.#assemble();
    }
  }

  async #assemble(): Promise<void> {
    for (const [name, files] of this.#files) {
      // Confirming that a card was deleted changes its copy, and no record.
      const copiedAt = heldFile(this.#home, name).modifiedAt();
      const mayBeSettled =
        this.#assembled.get(name)?.edited.length && copiedAt !== this.#copiedAt.get(name);
      if (!this.#changed.has(name) && !mayBeSettled) continue;
      this.#assembled.set(name, await roomFrom(this.#home, name, files));
      this.#copiedAt.set(name, copiedAt);
      this.#changed.delete(name);
    }
  }

  async #rereadPath(path: string): Promise<void> {
    const [room = '', ...inside] = path.split('/');
    const file = inside.join('/');
    if (path === '') {
      await this.#rereadHome();
    } else if (isRoomName(room) && (file === '' || Object.hasOwn(FOLDERS, file))) {
      await this.#rereadRoom(room);
    } else if (isRoomName(room) && isRecordPath(inside)) {
      await this.#rereadFile(room, file);
    }
  }

  async #rereadHome(): Promise<void> {
    const { folders } = await this.#home.storageBackend.list('');
    for (const name of [...this.#files.keys()].filter(this.#isLeftOut)) {
      for (const kept of [this.#files, this.#assembled, this.#stamps]) kept.delete(name);
    }
    const wanted = folders.filter((name) => !this.#isLeftOut(name) && isRoomName(name));
    for (const name of new Set([...this.#files.keys(), ...wanted])) {
      // A brief that cannot be opened still marks a room, where it shows as a problem.
      const isRoom =
        this.#files.has(name) || (await roomExists(this.#home, name).catch(() => true));
      if (isRoom) await this.#rereadRoom(name);
    }
  }

  async #rereadRoom(room: string): Promise<void> {
    const stamp = await this.#stampOf(room);
    if (stamp !== undefined && stamp === this.#stamps.get(room)) return;
    const files = await readIndexed(this.#home, room);
    // A file that could not be read may be readable next time, with the same stamp.
    this.#stamps.set(room, [...files.values()].every(isReadable) ? stamp : undefined);
    const before = this.#files.get(room);
    const isSame =
      before?.size === files.size &&
      [...files].every(([file, record]) => readsTheSame(before.get(file), record));
    if (!isSame) this.#keep(room, files);
  }

  /** Text that changes whenever one of the room's files does, if the backend can tell. */
  async #stampOf(room: string): Promise<string | undefined> {
    const files = await recordFiles(this.#home, room);
    const stamps = files.map((file) => this.#home.storageBackend.stamp?.(`${room}/${file}`));
    return stamps.includes(undefined) ? undefined : [...files, ...stamps].join('\n');
  }

  async #rereadFile(room: string, file: string): Promise<void> {
    const files = this.#files.get(room);
    if (!files) return this.#rereadRoom(room);
    this.#stamps.delete(room);
    const read = () => readRoomFile(this.#home, room, file);
    let record = await read();
    if (isReadable(files.get(file)) && !isReadable(record)) {
      await this.#letEditorFinish();
      record = await read();
    }
    if (record) files.set(file, record);
    else files.delete(file);
    this.#keep(room, files);
  }

  /** An editor may empty or move a file before it writes it. One wait serves a burst of those. */
  async #letEditorFinish(): Promise<void> {
    if (Date.now() - this.#waitedAt > 10 * SAVE_MS) this.#waitedAt = Date.now();
    const left = this.#waitedAt + SAVE_MS - Date.now();
    if (left > 0) await sleep(left);
  }

  #keep(room: string, files: RoomFiles): void {
    this.#changed.add(room);
    if (files.has('BRIEF.md')) this.#files.set(room, files);
    else for (const kept of [this.#files, this.#assembled]) kept.delete(room);
  }
}

function isRecordPath([first = '', name, ...deeper]: string[]): boolean {
  if (name === undefined) return idOfFile(first) !== undefined;
  return Object.hasOwn(FOLDERS, first) && isRecordFile(name) && deeper.length === 0;
}

function readsTheSame(
  before: AnyRecord | Problem | undefined,
  after: AnyRecord | Problem,
): boolean {
  if (before?.kind === 'problem') return after.kind === 'problem' && before.cause === after.cause;
  return after.kind !== 'problem' && before?.doc.text === after.doc.text;
}

function isReadable(record: AnyRecord | Problem | undefined): boolean {
  return record !== undefined && record.kind !== 'problem';
}
