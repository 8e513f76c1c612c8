import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { memberIn, senderName } from '../../change/actor.ts';
import { bringUp, type Started } from '../../launch/bring-up.ts';
import { checkedChoices } from '../../launch/choices.ts';
import { requireMemberOrForgotten } from '../../launch/forgotten-worker.ts';
import { requireWork, resume } from '../../launch/resume.ts';
import { finishSpawn } from '../../launch/started.ts';
import { paneOf } from '../../sessions/lookup.ts';
import { withLaunchLock } from '../../sessions/new-member.ts';
import { observeOne } from '../../sessions/observe.ts';
import { defineAction } from '../action.ts';
import { flag, note } from '../inputs.ts';
import { choiceInputs, memberAddress } from '../member-inputs.ts';

const { tier, backend } = choiceInputs;

export const restart = defineAction({
  verb: 'restart',
  summary: 'Start a member again in the same worktree, with the same conversation or a fresh one.',
  input: z.object({ ...memberAddress, fresh: flag, tier, backend, note }),
  async run(context, { fresh, tier, backend, note, ...address }): Promise<Started> {
    const { home, actor } = context;
    const member = await requireMemberOrForgotten(home, address);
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
