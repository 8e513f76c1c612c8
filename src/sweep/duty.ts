import type { Context } from '../change/context.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

export type Pass = {
  /** Acts as the sweep. */
  context: Context;
  /** May lag the files a little, so check again under the lock before changing anything. */
  snapshot: Snapshot;
  /** A single `rooms sweep`, after which the process ends. */
  byHand: boolean;
  /** The first pass, or the first since the machine slept. */
  wokeUp: boolean;
};

export type Outlook = {
  /** Something is left to wait for, so the sweeper must stay. */
  waiting?: boolean;
  /** When to look again, if sooner than the usual 15 seconds. It implies `waiting`. */
  nextAt?: Date;
};

/** One thing that happens with time. Duties run side by side, and none overlaps itself. */
export type Duty = {
  name: string;
  /** A failure becomes a notice that the owner sees, until the duty next succeeds. */
  run(pass: Pass): Promise<Outlook | undefined>;
  /** Ends whatever the duty keeps open between passes. */
  stop?(): Promise<void>;
};
