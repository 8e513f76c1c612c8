// Ending sessions.
import { memberIn } from '../change/actor.ts';
import type { Context } from '../change/context.ts';
import { requestSweep } from '../change/sweep-request.ts';
import type { Home } from '../record/home.ts';
import type { Session } from '../room/activity.ts';
import { hasRun } from '../sessions/life.ts';
import { type MemberAddress, watchUntil } from '../sessions/lookup.ts';
import {
  forgetMember,
  type Intent,
  labelOf,
  listMembers,
  type Member,
  readMember,
  recordEvent,
} from '../sessions/member.ts';
import { withLaunchLock } from '../sessions/new-member.ts';
import { isAdopted, type Observation, observeOne } from '../sessions/observe.ts';
import { endProgram } from '../sessions/pane.ts';

export const DEFAULT_WAIT_SECONDS = 600;

type StopRequest = { intent: Intent; force?: boolean; waitSeconds?: number };

/**
 * Ends a member's session, waiting for its turn unless forced. One that cannot be ended from here
 * or in time is left marked, and the sweeper ends it. Gives the session as it then is.
 */
export async function stopSession(
  context: Context,
  member: Member,
  request: StopRequest,
): Promise<Session> {
  const { home, actor } = context;
  const { intent, force, waitSeconds = DEFAULT_WAIT_SECONDS } = request;
  const marked = (await recordEvent(home, member, { type: 'stopRequested', intent })) ?? member;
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
  const ended = await finishStop(home, marked, { force });
  // A sweeper that this member's MCP server started has just ended with it.
  requestSweep(context);
  return ended;
}

export function finishStop(home: Home, marked: Member, { force = false } = {}): Promise<Session> {
  return withLaunchLock(home, marked, async ({ member, session, pane }) => {
    // It has been started again since it was marked.
    if (!member.leaving) return session;
    const politely = !force && (session.state === 'idle' || session.state === 'limited');
    await endProgram(home, member, pane, { politely });
    if (hasRun(member)) await recordEvent(home, member, { type: 'stopFinished' });
    else await forgetMember(home, member);
    return (await observeOne(home, member)).session;
  });
}

/** For a member whose work is over. It never waits or fails: the sweeper finishes the stop. */
export async function dismiss(
  context: Context,
  { room, member: name, now }: MemberAddress & { now?: boolean },
): Promise<void> {
  const member = readMember(context.home, room, name.toLowerCase());
  if (!member || isAdopted(member)) return;
  const request: StopRequest = { intent: 'ended', force: now, waitSeconds: 0 };
  await stopSession(context, member, request).catch(() => requestSweep(context));
}

export async function dismissRoom(context: Context, { room }: { room: string }): Promise<void> {
  const members = listMembers(context.home, room);
  await Promise.all(members.map(({ name }) => dismiss(context, { room, member: name, now: true })));
}
