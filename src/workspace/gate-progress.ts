// Which gates are running now, for the dashboard and the page.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, readState, writeState } from '../base/files.ts';
import { isLocked, withLock } from '../base/locks.ts';
import { type Paths, roomState } from '../base/paths.ts';
import { shorten } from '../base/text.ts';
import { locks } from '../state/locks.ts';

export type RunningGate = {
  /** Whose work it checks: an item id, a seat's name, or `int` for a sync or a landing. */
  member: string;
  /** Whether it runs at the end of an agent's turn or in the merge queue. */
  stage: 'turn' | 'merge';
  command: string;
  startedAt: string;
  /** The latest line of its output. */
  lastLine: string;
};

const REFRESH_MS = 1000;

/** A file whose lock is free was left by a process that died. */
export function runningGates(paths: Paths, room: string): RunningGate[] {
  const folder = roomState(paths, room, 'gates');
  return listFolder(folder)
    .filter((name) => !name.startsWith('.') && isLocked(locks.gate(paths, room, name)))
    .flatMap((name) => readState<RunningGate>(join(folder, name)) ?? []);
}

/** Lists a gate as running while `work` runs. `work` passes on the gate's output. */
export function withProgress<Result>(
  { paths, room }: { paths: Paths; room: string },
  gate: Pick<RunningGate, 'member' | 'stage' | 'command'>,
  work: (onLine: (line: string) => void) => Promise<Result>,
): Promise<Result> {
  const name = `${gate.stage}-${gate.member.toLowerCase()}`;
  const file = roomState(paths, room, 'gates', name);
  const track = async () => {
    const startedAt = new Date().toISOString();
    let latest = '';
    let written: string | undefined;
    const refresh = () => {
      if (latest === written) return;
      written = latest;
      const running = { ...gate, startedAt, lastLine: shorten(latest, 200) };
      writeState(file, running satisfies RunningGate, { durable: false });
    };
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    try {
      return await work((line) => {
        latest = line.trim() || latest;
      });
    } finally {
      clearInterval(timer);
      rmSync(file, { force: true });
    }
  };
  return withLock(locks.gate(paths, room, name), track, Number.POSITIVE_INFINITY);
}
