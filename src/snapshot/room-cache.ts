import type { Home } from '../record/home.ts';
import { FOLDERS, isRecordFile, isRoomName } from '../record/layout.ts';
import { type RoomFiles, readRoomFile, roomNames } from '../room/load.ts';
import { idOfFile } from '../room/parse-record.ts';
import { assembleRoom, type Room } from '../room/room.ts';
import { readIndexed } from './index-file.ts';

/** Keeps a home's records in memory, and rereads only what it is told has changed. */
export class RoomCache {
  readonly #home: Home;
  readonly #files = new Map<string, RoomFiles>();
  readonly #assembled = new Map<string, Room>();

  constructor(home: Home) {
    this.#home = home;
  }

  /** In name order. A room that has not changed is the same object as before. */
  rooms(): Room[] {
    return [...this.#files]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, files]) => {
        const room = this.#assembled.get(name) ?? assembleRoom(name, files.values());
        this.#assembled.set(name, room);
        return room;
      });
  }

  /** @param path A file or folder as the backend reports it; `''` is the whole home. */
  async reread(path: string): Promise<void> {
    const [room = '', ...inside] = path.split('/');
    const file = inside.join('/');
    if (path === '') {
      const names = new Set([...this.#files.keys(), ...(await roomNames(this.#home))]);
      for (const name of names) await this.#rereadRoom(name);
    } else if (isRoomName(room) && (file === '' || Object.hasOwn(FOLDERS, file))) {
      await this.#rereadRoom(room);
    } else if (isRoomName(room) && isRecordPath(inside)) {
      await this.#rereadFile(room, file);
    }
  }

  async #rereadRoom(room: string): Promise<void> {
    this.#keep(room, await readIndexed(this.#home, room));
  }

  async #rereadFile(room: string, file: string): Promise<void> {
    const files = this.#files.get(room);
    if (!files) return this.#rereadRoom(room);
    const record = await readRoomFile(this.#home, room, file);
    if (record) files.set(file, record);
    else files.delete(file);
    this.#keep(room, files);
  }

  #keep(room: string, files: RoomFiles): void {
    this.#assembled.delete(room);
    if (files.has('BRIEF.md')) this.#files.set(room, files);
    else this.#files.delete(room);
  }
}

function isRecordPath([first = '', name, ...deeper]: string[]): boolean {
  if (name === undefined) return idOfFile(first) !== undefined;
  return Object.hasOwn(FOLDERS, first) && isRecordFile(name) && deeper.length === 0;
}
