// The one loop over rooms. Each room has its own runner for each duty, so a room that fails or
// hangs holds up no other.
import { listed } from '../base/text.ts';
import { SWEEP } from '../change/actor.ts';
import { type Context, contextFor } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import type { LoadFrontEnds } from '../remote/host/answers.ts';
import { readArchive } from '../snapshot/archive.ts';
import { setNotice } from '../snapshot/notices.ts';
import { readListed, readRooms, readRoomView, type Snapshot } from '../snapshot/snapshot.ts';
import { homeDuties, roomDuties } from './duties.ts';
import type { HomePass, RoomPass } from './duty.ts';
import { DutyRunner } from './duty-runner.ts';

export class Sweep {
  readonly #context: Context;
  readonly #onEnd: () => void;
  readonly #homeRunners: DutyRunner<HomePass>[];
  readonly #roomRunners = new Map<string, DutyRunner<RoomPass>[]>();

  /** @param onEnd Called whenever a runner finishes its passes. */
  constructor(home: Home, loadFrontEnds: LoadFrontEnds, onEnd = () => {}) {
    this.#context = contextFor(home, SWEEP);
    this.#onEnd = onEnd;
    this.#homeRunners = homeDuties(loadFrontEnds).map((duty) => new DutyRunner(duty, onEnd));
  }

  get runners(): (DutyRunner<HomePass> | DutyRunner<RoomPass>)[] {
    return [...this.#homeRunners, ...[...this.#roomRunners.values()].flat()];
  }

  /** Starts every duty in every room, and waits for none. */
  start(snapshot: Snapshot, wokeUp: boolean): void {
    const pass = { context: this.#context, byHand: false, wokeUp };
    this.#forgetAllBut(snapshot.rooms.map(({ room }) => room.name));
    for (const view of snapshot.rooms) {
      for (const runner of this.#runnersOf(view.room.name))
        void runner.start({ ...pass, view, snapshot });
    }
    for (const runner of this.#homeRunners) void runner.start({ ...pass, snapshot });
  }

  /** Each room's duties in order, then the home's, so that the commit at the end holds it all. */
  async runByHand(): Promise<void> {
    const { home } = this.#context;
    const pass = { context: this.#context, byHand: true, wokeUp: true };
    const snapshot = await readListed(home).catch(() => undefined);
    const sweepRoom = async (name: string) => {
      for (const runner of this.#runnersOf(name)) {
        await runner.start({ ...pass, snapshot, view: await readRoomView(home, name) });
      }
    };
    const { listed: names } = await readArchive(home);
    const rooms = names.map(sweepRoom);
    await Promise.allSettled(rooms);
    for (const runner of this.#homeRunners) {
      await runner.start({ ...pass, snapshot: await readRooms(home, names, new Date()) });
    }
    this.reportFailures();
    // A room that could not even be read fails the command, now that the others are swept.
    await Promise.all(rooms);
  }

  /** Keeps one notice for each duty that fails, which names the rooms. */
  reportFailures(): void {
    try {
      for (const { duty, last } of this.#homeRunners) {
        const notice = last?.failure && `Trouble ${duty.name}: ${last.failure}`;
        if (last) setNotice(this.#context.home, duty.name, notice);
      }
      for (const { name } of roomDuties()) this.#reportRooms(name);
    } catch {
      // The disk is full, so there is nowhere to say so. Commands report that themselves.
    }
  }

  async stop(): Promise<void> {
    await Promise.all(this.runners.map(({ running }) => running));
    await Promise.all(this.runners.map(({ duty }) => duty.stop?.()));
  }

  #reportRooms(dutyName: string): void {
    const roomsByCause = new Map<string, string[]>();
    let hasRunEverywhere = true;
    for (const [room, runners] of this.#roomRunners) {
      const last = runners.find(({ duty }) => duty.name === dutyName)?.last;
      if (!last) hasRunEverywhere = false;
      if (!last?.failure) continue;
      roomsByCause.set(last.failure, [...(roomsByCause.get(last.failure) ?? []), room]);
    }
    // An earlier sweeper's notice stays until it is known to be out of date.
    if (roomsByCause.size === 0 && !hasRunEverywhere) return;
    const lines = [...roomsByCause].map(
      ([cause, rooms]) => `Trouble ${dutyName} in ${listed(rooms)}: ${cause}`,
    );
    setNotice(this.#context.home, dutyName, lines.join(' ') || undefined);
  }

  #runnersOf(room: string): DutyRunner<RoomPass>[] {
    const runners =
      this.#roomRunners.get(room) ?? roomDuties().map((duty) => new DutyRunner(duty, this.#onEnd));
    this.#roomRunners.set(room, runners);
    return runners;
  }

  #forgetAllBut(rooms: string[]): void {
    for (const [room, runners] of this.#roomRunners) {
      const isInUse = rooms.includes(room) || runners.some(({ running }) => running);
      if (!isInUse) this.#roomRunners.delete(room);
    }
  }
}
