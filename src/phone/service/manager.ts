import type { Home } from '../../record/home.ts';

/** What the service runs, and with which variables. */
export type Job = { argv: string[]; env: Record<string, string>; log: string };

/** A system's way of keeping a user's program running. Each command is an argv. */
export type Manager = {
  file(home: Home): string;
  render(job: Job): string;
  /** May fail harmlessly: nothing may be running. */
  stop(file: string): string[];
  start(file: string): string[][];
  /** For how long after a stop a start may fail, and is worth trying again. */
  settleMs: number;
  advice(job: Job): string[];
};
