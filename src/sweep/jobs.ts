import { MINUTE } from '../base/time.ts';
import { advanceJob } from '../merging/job.ts';
import { isJob } from '../merging/job-questions.ts';
import { waitingForBase } from '../room/next-steps.ts';
import type { RoomDuty } from './duty.ts';

/** Moves a room that `rooms do` made on to its next step. */
export function jobDuty(): RoomDuty {
  // A step that failed may have run a bootstrap, so it is not tried again at every pass.
  let failure: { error: unknown; until: number } | undefined;
  return {
    name: 'finishing a small job',
    async run({ context, view: { room } }) {
      if (!isJob(room)) return undefined;
      if (failure && Date.now() < failure.until) throw failure.error;
      await advanceJob(context, room.name).catch((error) => {
        failure = { error, until: Date.now() + MINUTE };
        throw error;
      });
      // Nothing tells rooms when the owner commits a fix to the base.
      return waitingForBase(room).length > 0 ? { waiting: true } : undefined;
    },
  };
}
