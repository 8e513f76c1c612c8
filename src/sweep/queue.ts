import { spawnWorker } from '../actions/sessions/spawn.ts';
import { explain } from '../base/errors.ts';
import type { Context } from '../change/context.ts';
import { isAtWorkerCap } from '../room/item-rules.ts';
import { loadRoom } from '../room/load.ts';
import { planOf } from '../room/plan.ts';
import { isActive, itemIn } from '../room/room.ts';
import { forgetMember, labelOf, type Member, readMember, recordEvent } from '../sessions/member.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import type { RoomDuty } from './duty.ts';
import { type MemberSession, mayStartIn, membersOf, warn } from './members.ts';

/** The sweeper need not stay for the queue: the change that frees a slot requests a sweep. */
export const queueDuty: RoomDuty = {
  name: 'starting queued workers',
  async run({ context, view }) {
    if (!mayStartIn(context.home, view)) return undefined;
    const present = membersOf(context.home, view);
    if (present.some((each) => holdsUpQueue(view, each))) return undefined;
    const queue = present
      .map(({ member }) => member)
      .filter(({ intent }) => intent === 'queued')
      .sort((a, b) => (a.queuedAt ?? 0) - (b.queuedAt ?? 0));
    for (const member of queue) await startInTurn(context, member);
    return undefined;
  },
};

/** A worker is stopped by a usage limit, which a new worker would only hit too. */
function holdsUpQueue({ room }: RoomView, { member, session }: MemberSession): boolean {
  return session.state === 'limited' && itemIn(room, labelOf(member))?.state === 'doing';
}

async function startInTurn(context: Context, member: Member): Promise<void> {
  const { home } = context;
  const id = labelOf(member);
  const room = await loadRoom(home, member.room);
  if (readMember(home, member.room, member.name)?.intent !== 'queued') return;
  if (itemIn(room, id)?.state !== 'todo') return leaveQueue(context, member);
  const isHeld = planOf(room).holds.has(id);
  if (isHeld || !isActive(room) || isAtWorkerCap(room, home.config().hallMonitor.maxThreads))
    return;
  try {
    await spawnWorker(context, { room: room.name, item: id });
  } catch (error) {
    await leaveQueue(context, member);
    const text = `${id} left the queue without starting: ${explain(error)}`;
    await warn(context, room.name, { to: 'lead', text, about: id });
  }
}

async function leaveQueue({ home }: Context, member: Member): Promise<void> {
  const left = await recordEvent(home, member, { type: 'leftQueue' });
  if (left && !left.launch && !left.settingUp) await forgetMember(home, member);
}
