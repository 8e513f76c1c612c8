// Work that no longer goes with the base is returned to whoever can put that right.
import { refuse } from '../base/errors.ts';
import type { Change } from '../change/change.ts';
import type { Room } from '../room/room.ts';
import { type Base, mergeName } from '../workspace/integration.ts';
import { adviceFor, type MergeOutcome } from './outcome.ts';
import { sendBack } from './send-back.ts';

export function lastMerged(room: Room): string {
  const item = room.items.findLast(({ merged }) => merged);
  return item?.id ?? refuse(`${room.name} has no worker to ask. Run \`rooms land ${room.name}\`.`);
}

/** For a job, whose worker then merges the base itself. */
export async function sendToCatchUp(
  change: Change,
  base: Base,
  failure: MergeOutcome,
): Promise<void> {
  const { against = mergeName(base) } = failure;
  const reason = `It did not merge with ${against}, which has moved on.`;
  const why = { cause: 'merge', reason, base_commit: base.tip } as const;
  const item = await change.item(lastMerged(await change.room()));
  await sendBack(change, item, why, adviceFor(failure, against));
}
