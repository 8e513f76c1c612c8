import { withLock } from '../base/locks.ts';
import type { Context } from '../change/context.ts';
import { loadRoom } from '../room/load.ts';
import { isFreeFor, isUnderHomeCap } from '../room/queue.ts';
import type { Member } from '../sessions/member.ts';
import { placeIn, readHomeQueue } from '../sessions/slots.ts';
import { locks } from '../state/locks.ts';
import { quotaHoldOn } from './quota-hold.ts';

/** Tells `decide` whether the home has a slot for this worker. Nobody takes one meanwhile. */
export async function withHomeSlot<Result>(
  context: Context,
  asking: Member,
  decide: (isFree: boolean) => Promise<Result>,
): Promise<Result> {
  const { home } = context;
  const { brief } = await loadRoom(home, asking.room);
  if (!isUnderHomeCap(home.config(), brief)) return decide(true);
  return withLock(locks.slots(home), async () => {
    const isHeld = (member: Member) => quotaHoldOn(context, member);
    const queue = await readHomeQueue(home, { asking, isHeld });
    const place = placeIn(queue, asking);
    return decide(place !== undefined && isFreeFor(place, queue.slots));
  });
}
