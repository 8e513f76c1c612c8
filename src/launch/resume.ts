import { refuse } from '../base/errors.ts';
import type { Context } from '../change/context.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Session } from '../room/activity.ts';
import { isOpen } from '../room/item.ts';
import { closedObjection } from '../room/item-rules.ts';
import { asKind, loadRoom, recordIn } from '../room/load.ts';
import { staysStopped } from '../sessions/life.ts';
import { paneOf } from '../sessions/lookup.ts';
import { labelOf, type Member } from '../sessions/member.ts';
import { withLaunchLock } from '../sessions/new-member.ts';
import { asRunning, bringUp, type Started, type StartOptions } from './bring-up.ts';
import { ensureLead } from './lead.ts';
import { finishSpawn } from './started.ts';

/** It runs in a pane of ours and has stopped hearing, which a new start mends. */
export function needsRestart({ deaf, session }: Session): boolean {
  return deaf === true && session !== '';
}

/** Starts a member that has run before, unless it is running and hears. */
export async function resume(
  context: Context,
  known: Member,
  options?: StartOptions,
): Promise<Started> {
  const restarted = await restartIfDeaf(context, known, options);
  if (restarted) return restarted;
  if (known.role === 'lead') return ensureLead(context, known.room, options);
  await requireWork(context, known);
  return withLaunchLock(context.home, known, async (observation) => {
    const { member, session } = observation;
    if (session.state === 'unknown' || session.queued) paneOf(observation);
    const isHeldBack = context.actor.kind === 'sweep' && staysStopped(member);
    if (session.state !== 'not_open' || isHeldBack) return asRunning(observation);
    return bringUp(context, await finishSpawn(context, member), options);
  });
}

async function restartIfDeaf(context: Context, known: Member, options?: StartOptions) {
  if (!new Mailbox(context.home, known.room, known.name).hasMail()) return undefined;
  return withLaunchLock(context.home, known, async ({ member, session, pane }) => {
    if (!pane || !needsRestart(session)) return undefined;
    return bringUp(context, member, { ...options, replacing: { pane, politely: true } });
  });
}

export async function requireWork({ home }: Context, member: Member): Promise<void> {
  if (member.role === 'lead') return;
  if (member.role === 'guest')
    refuse(`${member.name} is a guest. It comes back by being resumed where it ran.`);
  const room = await loadRoom(home, member.room);
  const closed = closedObjection(room);
  if (closed) refuse(closed);
  const item =
    member.role === 'worker' ? asKind(recordIn(room, labelOf(member)), 'item') : undefined;
  if (item && !isOpen(item))
    refuse(`${item.id} is ${item.state}, so its worker has nothing to do.`);
}
