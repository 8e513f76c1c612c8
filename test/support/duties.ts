// Runs single duties of the sweeper, and lets their failures fail the test.
import type { Context } from '../../src/change/context.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { deliveryDuty } from '../../src/sweep/delivery.ts';
import type { HomePass, RoomDuty } from '../../src/sweep/duty.ts';
import { queueDuty } from '../../src/sweep/queue.ts';
import { stallDuty } from '../../src/sweep/stalls.ts';
import { watchDuty } from '../../src/sweep/watch.ts';

export async function runDuty(duty: RoomDuty, pass: HomePass) {
  for (const view of pass.snapshot.rooms) await duty.run({ ...pass, view });
}

export async function sweepSessions(context: Context) {
  for (const duty of [watchDuty, stallDuty, queueDuty, deliveryDuty]) {
    const snapshot = await readSnapshot(context.home);
    await runDuty(duty, { context, snapshot, byHand: true, wokeUp: false });
  }
}
