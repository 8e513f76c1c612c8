import { spawnSideBySide } from '../actions/sessions/spawn.ts';
import type { Context } from '../change/context.ts';
import { quotaHoldOn } from '../launch/quota-hold.ts';
import { isAtWorkerCap } from '../room/item-rules.ts';
import { loadRoom } from '../room/load.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { planOf } from '../room/plan.ts';
import { isFreeFor } from '../room/queue.ts';
import { holdingWindow } from '../room/quota.ts';
import { isActive, itemIn, type Room } from '../room/room.ts';
import { forgetMember, labelOf, type Member, readMember, recordEvent } from '../sessions/member.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { lookAgainAt, type RoomDuty } from './duty.ts';
import { type MemberSession, mayStartIn, membersOf, warn } from './members.ts';

/**
 * The change that frees a slot in a room requests a sweep. A slot in the home can come free with no
 * change, so the sweeper stays for those, and for a quota's reset.
 */
export const queueDuty: RoomDuty = {
  name: 'starting queued workers',
  async run({ context, view }) {
    if (!mayStartIn(context.home, view)) return undefined;
    const present = membersOf(context.home, view);
    if (present.some((each) => holdsUpQueue(view, each))) return undefined;
    const queue = present.map(({ member }) => member).filter(({ intent }) => intent === 'queued');
    const holds = await Promise.all(queue.map((member) => quotaHoldOn(context, member)));
    // One whose item is no longer wanted leaves the queue without waiting.
    const free = queue.filter(
      (member, index) => !(holds[index] || isBehind(view, member)) || !isWanted(view.room, member),
    );
    if (free.length > 0) await startInTurn(context, view.room.name, free);
    const resets = holds.flatMap((hold) => (hold ? Date.parse(hold.resets_at) : []));
    return lookAgainAt(resets) ?? (view.activity.slots && { waiting: true });
  },
};

/** Saves an attempt that would only queue again. While the quota holds others back, it may not. */
function isBehind({ activity: { sessions, slots, quota } }: RoomView, { name }: Member): boolean {
  const place = sessions.find(({ member }) => member === name)?.queuePlace;
  return Boolean(place && slots && !isFreeFor(place, slots) && !holdingWindow(quota));
}

/** A worker is stopped by a usage limit, which a new worker would only hit too. */
function holdsUpQueue({ room }: RoomView, { member, session }: MemberSession): boolean {
  return session.state === 'limited' && itemIn(room, labelOf(member))?.state === 'doing';
}

function isWanted(room: Room, member: Member): boolean {
  return itemIn(room, labelOf(member))?.state === 'todo';
}

async function startInTurn(context: Context, name: string, members: Member[]): Promise<void> {
  const { home } = context;
  const queue = members.toSorted((a, b) => (a.queuedAt ?? 0) - (b.queuedAt ?? 0));
  const stillQueued = () =>
    queue.filter((member) => readMember(home, name, member.name)?.intent === 'queued');
  const current = await loadRoom(home, name);
  for (const member of stillQueued()) {
    if (!isWanted(current, member)) await leaveQueue(context, member);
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
    const retry = `${text} Then run \`rooms spawn ${name} ${about}\`.`;
    const warning = hasNoLead(current) ? { to: 'owner', text: retry } : { to: 'lead', text };
    await warn(context, name, { ...warning, about });
  }
}

async function leaveQueue({ home }: Context, member: Member): Promise<void> {
  const left = await recordEvent(home, member, { type: 'leftQueue' });
  if (left && !left.launch && !left.settingUp) await forgetMember(home, member);
}
