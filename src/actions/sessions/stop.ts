import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { stopSession } from '../../launch/stop.ts';
import type { Session } from '../../room/activity.ts';
import { observeMember } from '../../sessions/lookup.ts';
import { labelOf } from '../../sessions/member.ts';
import { isAdopted } from '../../sessions/observe.ts';
import { requireSeen } from '../../sessions/pane.ts';
import { defineAction } from '../action.ts';
import { flag } from '../inputs.ts';
import { memberAddress, seconds } from '../member-inputs.ts';

export const stopMember = defineAction({
  verb: 'stop',
  summary: 'End a session once its turn is over. Its worktree and conversation are kept.',
  input: z.object({ ...memberAddress, force: flag, waitSeconds: seconds }),
  async run(context, { force, waitSeconds, ...address }): Promise<Session> {
    const { member, session } = await observeMember(context.home, address);
    if (isAdopted(member) && session.state !== 'not_open') {
      refuse(`${labelOf(member)} runs in a terminal that rooms did not start. End it there.`);
    }
    requireSeen(session);
    const isOwners = context.actor.kind === 'owner' || member.intent === 'stopped';
    return stopSession(context, member, {
      intent: isOwners ? 'stopped' : 'ended',
      force,
      waitSeconds,
    });
  },
});
