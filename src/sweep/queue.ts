import { spawnSideBySide } from '../actions/sessions/spawn.ts';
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
    const queue = present.map(({ member }) => member).filter(({ intent }) => intent === 'queued');
    if (queue.length > 0) await startInTurn(context, view.room.name, queue);
    return undefined;
  },
};

/** A worker is stopped by a usage limit, which a new worker would only hit too. */
function holdsUpQueue({ room }: RoomView, { member, session }: MemberSession): boolean {
  return session.state === 'limited' && itemIn(room, labelOf(member))?.state === 'doing';
}

async function startInTurn(context: Context, name: string, members: Member[]): Promise<void> {
  const { home } = context;
  const queue = members.toSorted((a, b) => (a.queuedAt ?? 0) - (b.queuedAt ?? 0));
  const stillQueued = () =>
    queue.filter((member) => readMember(home, name, member.name)?.intent === 'queued');
  const current = await loadRoom(home, name);
  for (const member of stillQueued()) {
    const isWanted = itemIn(current, labelOf(member))?.state === 'todo';
    if (!isWanted) await leaveQueue(context, member);
  }
  const attempts = await spawnSideBySide(context, { room: name }, (room) => {
    if (!isActive(room) || isAtWorkerCap(room, home.config().hallMonitor.maxThreads)) return [];
    const { holds } = planOf(room);
    const items = stillQueued().flatMap((member) => itemIn(room, labelOf(member)) ?? []);
    return items.filter(({ id, state }) => state === 'todo' && !holds.has(id));
  });
  for (const member of queue) {
    const attempt = attempts.find((each) => each.member === member.name);
    if (!attempt || !('failure' in attempt)) continue;
    await leaveQueue(context, member);
    const about = labelOf(member);
    const text = `${about} left the queue without starting: ${attempt.failure}`;
    await warn(context, name, { to: 'lead', text, about });
  }
}

async function leaveQueue({ home }: Context, member: Member): Promise<void> {
  const left = await recordEvent(home, member, { type: 'leftQueue' });
  if (left && !left.launch && !left.settingUp) await forgetMember(home, member);
}
