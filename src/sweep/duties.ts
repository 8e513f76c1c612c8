import { commitDuty } from './commit.ts';
import { defaultsDuty } from './defaults.ts';
import type { Duty } from './duty.ts';
import { notifyDuties } from './notify/index.ts';
import { recoveryDuty } from './recovery.ts';
import { remoteDuties } from './remote/index.ts';
import { sessionDuties } from './sessions/index.ts';
import { talkDuties } from './talk/index.ts';
import { teamDuties } from './teams/index.ts';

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
