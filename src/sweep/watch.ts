// Notices what sessions cannot report themselves, and ends those that are due to end.

import { isLocked } from '../base/locks.ts';
import { listed } from '../base/text.ts';
import type { Context } from '../change/context.ts';
import { finishSpawn } from '../launch/started.ts';
import { dismiss, finishStop } from '../launch/stop.ts';
import { settleCost } from '../launch/usage.ts';
import { isOpen } from '../room/item.ts';
import { isActive, itemIn, type Room } from '../room/room.ts';
import { labelOf, launchLock, listMembers, type Member, recordEvent } from '../sessions/member.ts';
import { withLaunchLock } from '../sessions/new-member.ts';
import { observe } from '../sessions/observe.ts';
import { endProgram } from '../sessions/pane.ts';
import { describeExit } from '../sessions/start.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import type { RoomDuty } from './duty.ts';
import { type MemberSession, membersOf, warn } from './members.ts';

export const watchDuty: RoomDuty = {
  name: 'watching sessions',
  async run({ context, view }) {
    const present = membersOf(context.home, view);
    await announceLimit(context, view, present);
    for (const each of present) await lookAfter(context, view, each);
    return {
      waiting: present.some(({ member, session }) => member.launch && session.state !== 'not_open'),
    };
  },
};

async function lookAfter(
  context: Context,
  view: RoomView,
  { member, session }: MemberSession,
): Promise<void> {
  const { home } = context;
  const { state } = session;
  const isReadable = itemIn(view.room, labelOf(member)) !== undefined;
  if (member.unrecorded && isReadable && !isLocked(launchLock(home, member))) {
    await withLaunchLock(home, member, (current) => finishSpawn(context, current.member));
    // The change brings another pass, which sees the item as it now is.
    return;
  }
  if (isLeftBehind(view.room, { member, session })) {
    return dismiss(context, { room: member.room, member: member.name, now: true });
  }
  const isDue =
    member.leaving && state !== 'unknown' && (state !== 'busy' || view.room.brief.closed);
  const hasEnded =
    state === 'not_open' && member.launch && member.exitReportedFor !== member.launch.id;
  if ((!isDue && !hasEnded) || isLocked(launchLock(home, member))) return;
  // A lead that has closed its room is left to say so.
  if (isDue && member.role === 'lead' && state === 'busy') return;
  await (isDue ? finishStop(home, member) : noteEnd(context, view, member));
}

/**
 * Its work is over, yet it runs, or counts as lost and would be offered back for ever. The record
 * was edited, or the command that ended the work was killed before it had dismissed this one.
 */
function isLeftBehind(room: Room, { member, session }: MemberSession): boolean {
  if (member.leaving) return false;
  const item = member.role === 'worker' ? itemIn(room, labelOf(member)) : undefined;
  const isClosed = room.brief.closed !== undefined;
  if (session.lost) return isClosed || (item !== undefined && !isOpen(item));
  const isWorking = member.role === 'worker' && session.state !== 'not_open';
  return isWorking && (isClosed || item?.state === 'dropped');
}

/** Once for each run of a member's program. */
function noteEnd(context: Context, { room }: RoomView, known: Member): Promise<void> {
  const { home } = context;
  return withLaunchLock(home, known, async ({ member, session, pane }) => {
    const { launch, retries, intent } = member;
    if (session.state !== 'not_open' || !launch || member.exitReportedFor === launch.id) return;
    await recordEvent(home, member, { type: 'exitReported', launch: launch.id });
    if (launch.oneShot) {
      await settleCost(context, member);
      const cause = retries?.cause ?? `its last turn ${await describeExit(home, member, pane)}`;
      await recordEvent(home, member, { type: 'retryFailed', cause });
      return endProgram(home, member, pane);
    }
    const id = labelOf(member);
    const item = itemIn(room, id);
    const wasNeeded =
      member.role === 'worker'
        ? item?.state === 'doing' && !item.isChat
        : member.role === 'seat' && session.lost;
    // With no pane it was a stop or a reboot, and a reboot is for `rooms up`, not for the lead.
    const isReboot = !pane && !(await hasSurvivors(context, room.name));
    if (!wasNeeded || !isActive(room) || isReboot || (intent !== 'run' && !pane)) return;
    const text =
      `${id}'s session ${await describeExit(home, member, pane)}, and it has not reported. ` +
      `\`rooms restart . ${id}\` brings it back.`;
    await warn(context, room.name, { to: 'lead', text, about: id, event: 'lost' });
  });
}

async function hasSurvivors({ home }: Context, room: string): Promise<boolean> {
  return (await observe(home, listMembers(home, room))).some(({ pane }) => pane !== undefined);
}

/** One notice for each outage. It wakes nobody, since their turns would fail too. */
async function announceLimit(
  context: Context,
  { room }: RoomView,
  present: MemberSession[],
): Promise<void> {
  const limited = present.filter(
    ({ member, session }) => member.limit && session.state === 'limited',
  );
  const fresh = limited.filter(({ member }) => !member.limit?.announced);
  if (fresh.length === 0) return;
  for (const { member } of fresh) {
    await recordEvent(context.home, member, { type: 'limitAnnounced' });
  }
  if (present.some(({ member }) => member.limit?.announced)) return;
  const names = listed(fresh.map(({ member }) => labelOf(member)));
  const text = `Work has stopped on ${fresh[0]?.session.waitingFor}: ${names}. Time caps are paused meanwhile.`;
  await warn(context, room.name, { to: 'owner', text, event: 'limited', quiet: true });
}
