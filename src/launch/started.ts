// Records in the item that its worker has started.

import { stamp } from '../base/time.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Item, workerOf } from '../room/item.ts';
import { asKind, loadRecord } from '../room/load.ts';
import { titleForAgent } from '../room/record.ts';
import { transition } from '../sessions/life.ts';
import { type Member, recordEvent } from '../sessions/member.ts';

/** A quick worker may have reported already. The state that it reported is then kept. */
export async function markStarted(context: Context, room: string, before: Item): Promise<void> {
  await changeRoom(context, room, async (change) => {
    const item = await change.item(before.id);
    if (item.state === before.state) item.doc.setField('state', 'doing');
    if (!item.started || before.state === 'todo') item.doc.setField('started', stamp(change.at));
    change.log(item, 'worker started');
    const text = `A worker started on ${item.id}: ${titleForAgent(item)}`;
    change.announce({
      to: 'all',
      kind: 'status',
      text,
      about: item.id,
      event: 'started',
      quiet: true,
    });
  });
  await recordEvent(context.home, { room, name: workerOf(before) }, { type: 'spawnRecorded' });
}

/** Finishes a `spawn` that was killed after the launch. Hold the member's launch lock. */
export async function finishSpawn(context: Context, member: Member): Promise<Member> {
  if (!member.unrecorded) return member;
  const item = asKind(await loadRecord(context.home, member.room, member.name), 'item');
  if (item.state === 'todo') await markStarted(context, member.room, item);
  else await recordEvent(context.home, member, { type: 'spawnRecorded' });
  return transition(member, { type: 'spawnRecorded' });
}
