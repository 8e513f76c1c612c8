import { runningItems, watchForConflicts } from '../merging/radar.ts';
import type { Duty } from './duty.ts';

/** Passes follow every change to the home, and a scan costs a git process. */
const SCAN_EVERY_MS = 10_000;

export function radarDuty(): Duty {
  const scans = new Map<string, { items: string; at: number }>();
  return {
    name: 'looking for conflicts',
    async run({ context, snapshot }) {
      for (const { room, conflicts } of snapshot.rooms) {
        const running = runningItems(room);
        if (running.length < 2 && conflicts.length === 0) continue;
        const last = scans.get(room.name);
        if (last?.items === running.join() && Date.now() - last.at < SCAN_EVERY_MS) continue;
        scans.set(room.name, { items: running.join(), at: Date.now() });
        await watchForConflicts(context, room);
      }
      return undefined;
    },
  };
}
