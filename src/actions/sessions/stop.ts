import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { memberIn, STEERING } from '../../change/actor.ts';
import type { Context } from '../../change/context.ts';
import { requestSweep } from '../../change/sweep-request.ts';
import type { Home } from '../../record/home.ts';
import type { Session } from '../../room/activity.ts';
import {
  type MemberAddress,
  memberAddress,
  seconds,
  sight,
  watchUntil,
} from '../../sessions/lookup.ts';
import {
  forgetMember,
  type Intent,
  labelOf,
  listMembers,
  type Member,
  readMember,
  updateMember,
} from '../../sessions/member.ts';
import { withLaunchLock } from '../../sessions/new-member.ts';
import { isAdopted, type Observation, observeOne } from '../../sessions/observe.ts';
import { endProgram, requireSeen } from '../../sessions/pane.ts';
import { defineAction } from '../action.ts';
import { flag } from '../inputs.ts';

export const DEFAULT_WAIT_SECONDS = 600;

type Leave = { intent: Intent; force?: boolean; waitSeconds?: number };

export const stopMember = defineAction({
  verb: 'stop',
  summary: 'End a session once its turn is over. Its worktree and conversation are kept.',
  who: STEERING,
  input: z.object({ ...memberAddress, force: flag, waitSeconds: seconds }),
  async run(context, { force, waitSeconds, ...address }): Promise<Session> {
    const { member, session } = await sight(context.home, address);
    if (isAdopted(member) && session.state !== 'not_open') {
      refuse(`${labelOf(member)} runs in a terminal that rooms did not start. End it there.`);
    }
    requireSeen(session);
    const isOwners = context.actor.kind === 'owner' || member.intent === 'stopped';
    return takeLeave(context, member, {
      intent: isOwners ? 'stopped' : 'ended',
      force,
      waitSeconds,
    });
  },
});

/**
 * Ends a member's session, waiting for its turn unless forced. One that cannot be ended from here
 * or in time is left marked, and the sweeper ends it. Gives the session as it then is.
 */
export async function takeLeave(context: Context, member: Member, leave: Leave): Promise<Session> {
  const { home, actor } = context;
  const { intent, force, waitSeconds = DEFAULT_WAIT_SECONDS } = leave;
  const marked = (await updateMember(home, member, { intent, leaving: true })) ?? member;
  const isCaller = memberIn(actor, member.room) === member.name;
  const isFree = ({ session }: Observation) => session.state !== 'busy';
  let observation = await observeOne(home, marked);
  if (!force && !isCaller && waitSeconds > 0 && !isFree(observation)) {
    context.progress(`Waiting for ${labelOf(member)} to end its turn…`);
    observation = await watchUntil(home, marked, isFree, waitSeconds * 1000);
  }
  if (isCaller || observation.session.state === 'unknown' || !(force || isFree(observation))) {
    requestSweep(context);
    return observation.session;
  }
  const ended = await finishLeaving(home, marked, { force });
  // A sweeper that this member's MCP server started has just ended with it.
  requestSweep(context);
  return ended;
}

export function finishLeaving(
  home: Home,
  marked: Member,
  { force = false } = {},
): Promise<Session> {
  return withLaunchLock(home, marked, async ({ member, session, pane }) => {
    // It has been started again since it was marked.
    if (!member.leaving) return session;
    const politely = !force && (session.state === 'idle' || session.state === 'limited');
    await endProgram(home, member, pane, { politely });
    if (member.launch ?? member.conversation)
      await updateMember(home, member, { leaving: undefined });
    else await forgetMember(home, member);
    return (await observeOne(home, member)).session;
  });
}

/** For a member whose work is over. It never waits or fails: what is left falls to the sweeper. */
export async function dismiss(
  context: Context,
  { room, member: name, now }: MemberAddress & { now?: boolean },
): Promise<void> {
  const member = readMember(context.home, room, name.toLowerCase());
  if (!member || isAdopted(member)) return;
  const leave: Leave = { intent: 'ended', force: now, waitSeconds: 0 };
  await takeLeave(context, member, leave).catch(() => requestSweep(context));
}

export async function dismissRoom(context: Context, { room }: { room: string }): Promise<void> {
  const members = listMembers(context.home, room);
  await Promise.all(members.map(({ name }) => dismiss(context, { room, member: name, now: true })));
}
