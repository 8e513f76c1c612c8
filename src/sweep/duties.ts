// Every duty. The lists are made afresh for each use, since a duty may keep state between passes.

import type { LoadFrontEnds } from '../remote/host/answers.ts';
import { budgetDuty } from './budget.ts';
import { commitDuty } from './commit.ts';
import { defaultsDuty } from './defaults.ts';
import { deliveryDuty } from './delivery.ts';
import type { HomeDuty, RoomDuty } from './duty.ts';
import { fetchDuty } from './fetch.ts';
import { handEditsDuty } from './hand-edits.ts';
import { jobDuty } from './jobs.ts';
import { landingDuty } from './landings.ts';
import { lateSetUpDuty } from './late-set-up.ts';
import { mergeAgainDuty } from './merge-again.ts';
import { notifyDuty } from './notify.ts';
import { overtakenDuty } from './overtaken.ts';
import { pullRequestsDuty } from './pull-requests.ts';
import { queueDuty } from './queue.ts';
import { radarDuty } from './radar.ts';
import { recoveryDuty } from './recovery.ts';
import { remoteDuty } from './remote.ts';
import { reviewAgainDuty } from './review-again.ts';
import { seatsDuty } from './seats.ts';
import { stallDuty } from './stalls.ts';
import { unmergedDuty } from './unmerged.ts';
import { wakeDuty } from './wake.ts';
import { watchDuty } from './watch.ts';

/** Done for each room, in this order when the sweep is by hand. */
export function roomDuties(): RoomDuty[] {
  return [
    recoveryDuty,
    defaultsDuty,
    handEditsDuty(),
    watchDuty,
    stallDuty,
    queueDuty,
    lateSetUpDuty(),
    deliveryDuty,
    budgetDuty,
    radarDuty(),
    unmergedDuty(),
    landingDuty(),
    overtakenDuty(),
    jobDuty(),
    mergeAgainDuty,
    reviewAgainDuty,
    seatsDuty,
    wakeDuty(),
  ];
}

/** Done once for the whole home. */
export function homeDuties(loadFrontEnds: LoadFrontEnds): HomeDuty[] {
  return [remoteDuty(loadFrontEnds), fetchDuty(), pullRequestsDuty, notifyDuty, commitDuty()];
}
