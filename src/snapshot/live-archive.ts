import { MINUTE } from '../base/time.ts';
import type { Home } from '../record/home.ts';
import { briefStamp } from '../room/closed-rooms.ts';
import { changedFile } from '../state/files/archive.ts';
import { readArchive } from './archive.ts';

/** How long a room that was asked for by name, or that a command changed, stays out. */
const KEPT_OUT_MS = 10 * MINUTE;
/** Rooms grow old with no event to say so. */
const REREAD_MS = 5 * MINUTE;
const SHORTEST_LOOK_GAP_MS = 2000;
/** The gap grows with the archive, so that looking at it costs the same whatever its size. */
const LOOK_GAP_PER_ROOM_MS = 5;

/** The archived rooms, for a process that follows the home. They are not loaded or watched. */
export class LiveArchive {
  /** In name order. Replaced when it changes. */
  names: readonly string[] = [];

  readonly #home: Home;
  readonly #keptOutUntil = new Map<string, number>();
  #stamps = new Map<string, string | undefined>();
  #readAt = 0;
  #isStale = true;

  constructor(home: Home) {
    this.#home = home;
  }

  get lookGapMs(): number {
    return Math.max(SHORTEST_LOOK_GAP_MS, this.#stamps.size * LOOK_GAP_PER_ROOM_MS);
  }

  has(room: string): boolean {
    return this.#stamps.has(room);
  }

  /** Follows a room for a while, if it is archived. */
  takeOut(room: string): void {
    if (!this.#stamps.delete(room) && !this.#keptOutUntil.has(room)) return;
    this.#keptOutUntil.set(room, Date.now() + KEPT_OUT_MS);
    if (this.names.length !== this.#stamps.size) this.names = [...this.#stamps.keys()];
  }

  /** The archived rooms that commands have changed. It costs the same whatever their number. */
  changedByCommands(): string[] {
    if (this.#stamps.size === 0) return [];
    return changedFile
      .list(this.#home)
      .filter((room) => this.has(room))
      .filter((room) => changedFile(this.#home, room).modifiedAt() >= this.#readAt);
  }

  /** Whether it should be read again: it is old, or a brief has changed or gone. */
  look(): boolean {
    this.#isStale ||=
      Math.abs(Date.now() - this.#readAt) > REREAD_MS ||
      this.names.some((room) => briefStamp(this.#home, room) !== this.#stamps.get(room));
    return this.#isStale;
  }

  /** With no stamps, any report that the whole home may have changed is reason enough. */
  async readIfStale(): Promise<void> {
    if (!this.#isStale && this.#home.storageBackend.stamp) return;
    // File times come from a coarser clock, which runs a little behind.
    const startedAt = Date.now() - 20;
    const { archived } = await readArchive(this.#home);
    for (const [room, until] of this.#keptOutUntil) {
      if (until < startedAt) this.#keptOutUntil.delete(room);
      else archived.delete(room);
    }
    const isSame =
      archived.size === this.names.length && this.names.every((room) => archived.has(room));
    if (!isSame) this.names = [...archived.keys()];
    this.#stamps = archived;
    this.#readAt = startedAt;
    this.#isStale = false;
  }
}
