// Starts a turn for an idle member whose program cannot watch its own bell.

import { adapterOf } from '../agents/registry.ts';
import type { Context } from '../change/context.ts';
import { turnFailed } from '../hooks/turn.ts';
import { isRinging } from '../messages/bell.ts';
import { Mailbox } from '../messages/mailbox.ts';
import { isHeld } from '../seats/replies.ts';
import { readTurn, writeTurn } from '../sessions/conversation.ts';
import type { Member } from '../sessions/member.ts';
import { observeOne } from '../sessions/observe.ts';
import { wakeProgram } from '../sessions/pane.ts';
import { nextTryAt } from './back-off.ts';
import type { RoomDuty } from './duty.ts';
import { membersOf } from './members.ts';

/** The wake-ups in a row that each conversation has not responded to. */
type Tries = Map<string, { count: number; at: number }>;

export function wakeDuty(): RoomDuty {
  const tries: Tries = new Map();
  return {
    name: 'waking idle members',
    async run({ context, view }) {
      const { home } = context;
      if (view.room.brief.closed) return undefined;
      const members = membersOf(home, view).filter(
        ({ member, session }) =>
          session.state !== 'not_open' && adapterOf(home.config(), member.backend).wake,
      );
      // A failure to wake one member must not stop the others from being woken.
      const outcomes = await Promise.allSettled(
        members.map(({ member }) => lookAfter(context, member, tries)),
      );
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
      return {
        waiting: outcomes.some((outcome) => outcome.status === 'fulfilled' && outcome.value),
      };
    },
  };
}

/** Says whether the member still has messages to hear. */
async function lookAfter(context: Context, member: Member, tries: Tries): Promise<boolean> {
  const { home } = context;
  const { id } = member.conversation ?? {};
  if (!id || member.leaving) return false;
  const { state, failure } = (await observeOne(home, member)).session;
  if (failure && !member.limit) await turnFailed(context, { conversation: id, kind: failure });
  if (
    !isRinging(new Mailbox(home, member.room, member.name).bell) ||
    (await isHeld(context, member))
  )
    return false;
  if (state !== 'idle' && state !== 'limited') return true;

  const turn = readTurn(home, id);
  const earlier = turn?.word === 'prompted' ? tries.get(id) : undefined;
  if (Date.now() < nextTryAt(earlier)) return true;
  tries.set(id, { count: (earlier?.count ?? 0) + 1, at: Date.now() });
  // Mark it busy first, so that it never looks idle while its turn is on the way.
  writeTurn(home, id, 'prompted', { cause: turn?.cause });
  await wakeProgram(home, member);
  return true;
}
