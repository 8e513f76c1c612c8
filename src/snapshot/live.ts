import { explain } from '../base/errors.ts';
import { MINUTE } from '../base/time.ts';
import { watchTree } from '../base/watch-tree.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { LiveArchive } from './live-archive.ts';
import { noticesFor } from './notices.ts';
import { RoomCache } from './room-cache.ts';
import { NO_RUNTIME, type Runtime, readRuntimes } from './runtime.ts';
import { type RoomView, type Snapshot, viewOf } from './snapshot.ts';
import { Throttle } from './throttle.ts';

/** A dead pane or an Esc touches no file, so live sessions are also looked at by the clock. */
const SESSION_POLL_MS = 2500;
const CLOCK_POLL_MS = 30_000;
const RECORD_GAP_MS = 15;
const RUNTIME_GAP_MS = 200;
const RETRY_MS = 2000;
/** Folders of a room's state that change often and show nowhere. */
const UNWATCHED = new Set(['scratch', 'replies', 'index']);

type Step = 'records' | 'runtime' | 'publish';

/**
 * A snapshot that follows the home. `current` is replaced when something has changed, and keeps
 * the views of the rooms that have not. Reading records never waits for tmux.
 */
export class LiveSnapshot {
  current: Snapshot = { now: new Date(), rooms: [], archived: [], notices: [] };

  readonly #home: Home;
  readonly #archive: LiveArchive;
  readonly #cache: RoomCache;
  readonly #listeners = new Set<(snapshot: Snapshot) => void>();
  readonly #changedPaths = new Set(['']);
  readonly #records = new Throttle(RECORD_GAP_MS, () => this.#update('records'));
  readonly #runtime = new Throttle(RUNTIME_GAP_MS, () => this.#update('runtime'));
  readonly #faults = new Map<Step, string>();
  #stopWatching: (() => void)[] = [];
  /** The archived rooms that the watchers were told to pass over. */
  #unwatched: readonly string[] = [];
  #look: NodeJS.Timeout | undefined;
  #runtimes = new Map<string, Runtime>();
  #retry: NodeJS.Timeout | undefined;
  #poll: NodeJS.Timeout | undefined;
  #isClosed = false;

  private constructor(home: Home) {
    this.#home = home;
    this.#archive = new LiveArchive(home);
    this.#cache = new RoomCache(home, (room) => this.#archive.has(room));
  }

  /** Reads the home, and follows it from then on. */
  static async open(home: Home): Promise<LiveSnapshot> {
    const live = await LiveSnapshot.read(home);
    live.watch();
    return live;
  }

  /**
   * Reads the home, for a caller that draws it first and calls `watch` afterwards.
   * @param timeoutMs How long to wait for the sessions before showing the records alone.
   */
  static async read(home: Home, timeoutMs = 500): Promise<LiveSnapshot> {
    const live = new LiveSnapshot(home);
    await live.#records.request();
    const timeout = new Promise((resolve) => setTimeout(resolve, timeoutMs).unref());
    await Promise.race([live.#runtime.request(), timeout]);
    return live;
  }

  watch(): void {
    if (this.#isClosed) return;
    const { storageBackend, backendModule, state } = this.#home;
    for (const stop of this.#stopWatching) stop();
    const isArchived = (room = '') => this.#archive.has(room);
    const onStateChange = () => {
      for (const room of this.#archive.changedByCommands()) void this.reread(room);
      void this.#runtime.request();
    };
    this.#unwatched = this.#archive.names;
    this.#stopWatching = [
      storageBackend.watch((path) => void this.reread(path), isArchived),
      watchTree(state, (parts) => showsInSnapshot(parts) && !isArchived(parts[1]), onStateChange),
    ];
    this.#lookAtArchiveSoon();
    // Only the file backend is sure to report what changed before it started watching.
    if (backendModule) void this.reread('');
  }

  subscribe(listener: (snapshot: Snapshot) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Looks at the sessions again. Name a room, or `''` for all, to see a write to it at once. */
  async refresh(room?: string): Promise<Snapshot> {
    await this.reread(room);
    await this.#runtime.request();
    return this.current;
  }

  /** Like `refresh`, for the records alone, so it never waits for tmux. Both load an archived room. */
  reread(room?: string): Promise<void> {
    if (room !== undefined) this.#changedPaths.add(room);
    return this.#records.request();
  }

  close(): void {
    this.#isClosed = true;
    for (const stop of this.#stopWatching) stop();
    clearTimeout(this.#poll);
    clearTimeout(this.#look);
    clearTimeout(this.#retry);
    this.#listeners.clear();
  }

  #lookAtArchiveSoon(): void {
    clearTimeout(this.#look);
    this.#look = setTimeout(() => {
      this.#lookAtArchiveSoon();
      if (this.#archive.look()) void this.reread('');
    }, this.#archive.lookGapMs).unref();
  }

  async #readRecords(): Promise<void> {
    while (this.#changedPaths.size > 0) {
      const paths = [...this.#changedPaths];
      this.#changedPaths.clear();
      if (paths.includes('')) paths.push(...this.#archive.changedByCommands());
      for (const path of paths) this.#archive.takeOut(path.split('/')[0] ?? '');
      if (paths.includes('')) await this.#archive.readIfStale();
      await this.#cache.reread(...paths);
    }
    if (this.#stopWatching.length > 0 && this.#unwatched !== this.#archive.names) this.watch();
    const hasNewRoom = this.#cache.rooms().some(({ name }) => !this.#runtimes.has(name));
    if (hasNewRoom && this.#poll) void this.#runtime.request();
  }

  async #readRuntime(): Promise<void> {
    try {
      const names = this.#cache.rooms().map(({ name }) => name);
      this.#runtimes = await readRuntimes(this.#home, names, { isWholeHome: true });
    } finally {
      const sessions = [...this.#runtimes.values()].flatMap(({ activity }) => activity.sessions);
      const isAnyLive = sessions.some(({ state }) => state !== 'not_open');
      const wait = isAnyLive ? SESSION_POLL_MS : CLOCK_POLL_MS;
      clearTimeout(this.#poll);
      if (!this.#isClosed) this.#poll = setTimeout(() => void this.#runtime.request(), wait);
    }
  }

  async #update(source: 'records' | 'runtime'): Promise<void> {
    await this.#attempt(source, () =>
      source === 'records' ? this.#readRecords() : this.#readRuntime(),
    );
    await this.#attempt('publish', () => this.#publish());
  }

  /** A step that throws becomes a notice, and everything is read again shortly. */
  async #attempt(step: Step, work: () => Promise<void> | void): Promise<void> {
    if (this.#isClosed) return;
    try {
      await work();
      this.#faults.delete(step);
    } catch (error) {
      this.#faults.set(step, explain(error));
      this.#retry ??= setTimeout(() => {
        this.#retry = undefined;
        void this.refresh('');
      }, RETRY_MS).unref();
    }
  }

  #publish(): void {
    const now = new Date();
    const before = this.current;
    const earlier = new Map(before.rooms.map((view) => [view.room.name, view]));
    const rooms = this.#cache.rooms().map((room) => {
      const runtime = this.#runtimes.get(room.name) ?? NO_RUNTIME;
      const view = earlier.get(room.name);
      return view && isStillTrue(view, room, runtime, now) ? view : viewOf(room, runtime, now);
    });
    const notices = [...noticesFor(this.#home, rooms), ...new Set(this.#faults.values())];
    const archived = this.#archive.names;
    const isSame =
      archived === before.archived &&
      rooms.length === before.rooms.length &&
      rooms.every((view, index) => view === before.rooms[index]) &&
      notices.join() === before.notices.join();
    if (isSame) return;
    this.current = { now, rooms, archived, notices };
    // One listener that throws must not keep the news from the rest.
    const errors: unknown[] = [];
    for (const listener of this.#listeners) {
      try {
        listener(this.current);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}

/** Ages and countdowns are in minutes, so a view lasts until the minute turns. */
function isStillTrue(view: RoomView, room: Room, runtime: Runtime, now: Date): boolean {
  const minuteOf = (time: Date) => Math.floor(time.getTime() / MINUTE);
  if (view.room !== room || minuteOf(view.now) !== minuteOf(now)) return false;
  return Object.entries(runtime).every(
    ([key, value]) => JSON.stringify(value) === JSON.stringify(view[key as keyof Runtime]),
  );
}

/** Takes a folder's path inside the state folder, split at its slashes. */
function showsInSnapshot([top, , folder = '', ...deeper]: string[]): boolean {
  if (top === 'changed' || top === 'bases') return true;
  return top === 'rooms' && !UNWATCHED.has(folder) && deeper.length < 2;
}
