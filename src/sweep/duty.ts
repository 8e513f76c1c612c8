import type { Context } from '../change/context.ts';
import type { RoomView, Snapshot } from '../snapshot/snapshot.ts';

export type Pass = {
  /** Its actor is the sweep. */
  context: Context;
  /** True for a single `rooms sweep`, after which the process ends. */
  byHand: boolean;
  /** True for the first pass, and the first after the machine has slept. */
  wokeUp: boolean;
};

/** The view may lag the files a little, so check again under the lock before changing anything. */
export type RoomPass = Pass & {
  view: RoomView;
  /** Every room, unless a sweep by hand could not read them all. */
  snapshot?: Snapshot;
};
export type HomePass = Pass & { snapshot: Snapshot };

export type Outlook = {
  /** Something is left to wait for, so the sweeper must stay. */
  waiting?: boolean;
  /** When to look again, if sooner than the usual 15 seconds. It implies `waiting`. */
  nextAt?: Date;
};

/** One piece of background work. Duties run side by side, and none overlaps itself. */
export type Duty<Input extends Pass> = {
  /** Completes "Trouble …" in the notice that the owner sees from a failure until a success. */
  name: string;
  run(pass: Input): Promise<Outlook | undefined>;
  /** Ends whatever the duty keeps open between passes. */
  stop?(): Promise<void>;
};

export type RoomDuty = Duty<RoomPass>;
export type HomeDuty = Duty<HomePass>;

/** Asks for a pass at the earliest of these times, if there are any. */
export function lookAgainAt(times: number[]): Outlook | undefined {
  return times.length > 0 ? { nextAt: new Date(Math.min(...times)) } : undefined;
}
