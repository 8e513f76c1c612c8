import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { memberIn, STEERING, senderName } from '../../change/actor.ts';
import type { Context } from '../../change/context.ts';
import { asRunning, bringUp, type Started, type StartOptions } from '../../launch/bring-up.ts';
import { checkedChoices, choiceInputs } from '../../launch/choices.ts';
import { isOpen } from '../../room/item.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { asKind, loadRoom, recordIn } from '../../room/load.ts';
import { memberAddress, paneOf, requireMember } from '../../sessions/lookup.ts';
import { labelOf, type Member, staysStopped } from '../../sessions/member.ts';
import { withLaunchLock } from '../../sessions/new-member.ts';
import { observeOne } from '../../sessions/observe.ts';
import { defineAction } from '../action.ts';
import { flag, note } from '../inputs.ts';
import { ensureLead } from './lead.ts';
import { finishSpawn } from './spawn.ts';

const { tier, backend } = choiceInputs;

export const restart = defineAction({
  verb: 'restart',
  summary: 'Start a member again in the same worktree, with the same conversation or a fresh one.',
  who: STEERING,
  input: z.object({ ...memberAddress, fresh: flag, tier, backend, note }),
  async run(context, { fresh, tier, backend, note, ...address }): Promise<Started> {
    const { home, actor } = context;
    const member = await requireMember(home, address);
    if (memberIn(actor, member.room) === member.name) {
      refuse('A session cannot restart itself. Ask the owner to.');
    }
    // A new tier replaces a model or an effort that was asked for earlier.
    const overruled = tier ? { model: undefined, effort: undefined } : {};
    const choices = { ...overruled, ...checkedChoices(context, { tier, backend }) };
    const signed = note && `A note from ${senderName(actor, member.room)}: ${note}`;
    const options = { choices, fresh, note: signed };
    if ((await observeOne(home, member)).session.state === 'not_open')
      return resume(context, member, options);
    await requireWork(context, member);
    return withLaunchLock(home, member, async (observation) => {
      const { state } = observation.session;
      const replacing =
        state === 'not_open'
          ? undefined
          : { pane: paneOf(observation), politely: state === 'idle' };
      return bringUp(context, await finishSpawn(context, observation.member), {
        ...options,
        replacing,
      });
    });
  },
});

/** Starts a member that has run before, unless it is running. */
export async function resume(
  context: Context,
  known: Member,
  options?: StartOptions,
): Promise<Started> {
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

async function requireWork({ home }: Context, member: Member): Promise<void> {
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
