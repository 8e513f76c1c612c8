import { teamDuties } from './budget.ts';
import { commitDuty } from './commit.ts';
import { defaultsDuty } from './defaults.ts';
import type { Duty } from './duty.ts';
import { notifyDuties } from './notify.ts';
import { recoveryDuty } from './recovery.ts';
import { remoteDuties } from './remote.ts';
import { talkDuties } from './seats.ts';
import { sessionDuties } from './sessions.ts';

/** Made afresh for each sweeper, since a duty may keep state between passes. */
export function allDuties(): Duty[] {
  return [
    recoveryDuty(),
    defaultsDuty(),
    ...sessionDuties(),
    ...teamDuties(),
    ...talkDuties(),
    ...remoteDuties(),
    ...notifyDuties(),
    commitDuty(),
  ];
}
