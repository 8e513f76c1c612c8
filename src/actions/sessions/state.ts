import * as z from 'zod/mini';
import { DEFAULT_WAIT_SECONDS } from '../../launch/stop.ts';
import type { Home } from '../../record/home.ts';
import type { Session, SessionState } from '../../room/activity.ts';
import { hasStoppedSeats } from '../../seats/turn-cap.ts';
import { isConversationRinging } from '../../sessions/conversation.ts';
import { EXIT_CODES } from '../../sessions/exit-codes.ts';
import { memberOrVacancy, watchUntil } from '../../sessions/lookup.ts';
import type { Observation } from '../../sessions/observe.ts';
import { defineAction } from '../action.ts';
import { memberAddress, seconds } from '../member-inputs.ts';

const STATES = Object.keys(EXIT_CODES) as SessionState[];

/** Nothing more will happen until someone acts. A member about to be woken does not count. */
export function isSettled(home: Home, { member, session }: Observation): boolean {
  if (session.state === 'busy' || session.queued) return false;
  if (session.state === 'starting') return session.needsPerson === true;
  const isAtTurnCap = member.role === 'seat' && hasStoppedSeats(home, member.room);
  const canWake =
    session.state === 'idle' && !session.unreachable && !member.leaving && !isAtTurnCap;
  return !(canWake && member.conversation && isConversationRinging(home, member.conversation.id));
}

export const stateOf = defineAction({
  verb: 'state',
  summary: "Say what state a member's session is in, waiting for one if asked.",
  input: z.object({
    ...memberAddress,
    waitFor: z.optional(z.enum(['settled', ...STATES])),
    waitSeconds: seconds,
  }),
  async run(
    { home },
    { waitFor, waitSeconds = DEFAULT_WAIT_SECONDS, ...address },
  ): Promise<Session> {
    const hasReachedState = (observation: Observation) =>
      waitFor === 'settled'
        ? isSettled(home, observation)
        : !waitFor || observation.session.state === waitFor;
    const member = await memberOrVacancy(home, address);
    return (await watchUntil(home, member, hasReachedState, waitSeconds * 1000)).session;
  },
});
