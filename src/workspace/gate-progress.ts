// Which gates are running now, for the dashboard and the page.

import { isLocked, withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { shorten } from '../base/text.ts';
import { type RunningGate, runningGateFile } from '../state/files/workspace.ts';
import { locks } from '../state/locks.ts';

export type { RunningGate };

const REFRESH_MS = 1000;

/** A file whose lock is free was left by a process that died. */
export function runningGates(paths: Paths, room: string): RunningGate[] {
  return runningGateFile
    .list(paths, room)
    .filter((name) => isLocked(locks.gate(paths, room, name)))
    .flatMap((name) => runningGateFile(paths, room, name).read() ?? []);
}

/** Lists a gate as running while `work` runs. `work` passes on the gate's output. */
export function withProgress<Result>(
  { paths, room }: { paths: Paths; room: string },
  gate: Pick<RunningGate, 'member' | 'stage' | 'command'>,
  work: (onLine: (line: string) => void) => Promise<Result>,
): Promise<Result> {
  const name = `${gate.stage}-${gate.member.toLowerCase()}`;
  const file = runningGateFile(paths, room, name);
  const track = async () => {
    const startedAt = new Date().toISOString();
    let latest = '';
    let written: string | undefined;
    const refresh = () => {
      if (latest === written) return;
      written = latest;
      try {
        file.write({ ...gate, startedAt, lastLine: shorten(latest, 200) });
      } catch {
        // Progress is only for show, and a throw in a timer would end the process.
      }
    };
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    try {
      return await work((line) => {
        latest = line.trim() || latest;
      });
    } finally {
      clearInterval(timer);
      file.remove();
    }
  };
  return withLock(locks.gate(paths, room, name), track, Number.POSITIVE_INFINITY);
}
