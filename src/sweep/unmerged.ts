import { noneIfRefused } from '../base/errors.ts';
import { scanForUnmerged } from '../merging/unmerged-scan.ts';
import type { RoomDuty } from './duty.ts';

/** Passes follow every change to the home, and a scan costs a git process. */
const SCAN_EVERY_MS = 10_000;

/** Lets the dashboard and the page name done work that is on neither branch. */
export function unmergedDuty(): RoomDuty {
  let lastAt = 0;
  return {
    name: 'looking for unmerged work',
    async run({ context, view: { room } }) {
      if (Date.now() - lastAt < SCAN_EVERY_MS) return undefined;
      lastAt = Date.now();
      // A repo with no base branch is reported by the commands that need one.
      await scanForUnmerged(context.home, room).catch(noneIfRefused);
      return undefined;
    },
  };
}
