import { runningItems, watchForConflicts } from '../merging/radar.ts';
import type { RoomDuty } from './duty.ts';

/** Passes follow every change to the home, and a scan costs a git process. */
const SCAN_EVERY_MS = 10_000;

export function radarDuty(): RoomDuty {
  let last: { items: string; at: number } | undefined;
  return {
    name: 'looking for conflicts',
    async run({ context, view: { room, conflicts } }) {
      const running = runningItems(room);
      if (running.length < 2 && conflicts.length === 0) return undefined;
      if (last?.items === running.join() && Date.now() - last.at < SCAN_EVERY_MS) return undefined;
      last = { items: running.join(), at: Date.now() };
      await watchForConflicts(context, room);
      return undefined;
    },
  };
}
