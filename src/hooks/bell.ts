import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { defineAction } from '../actions/action.ts';
import type { Told } from '../agents/common/hooks.ts';
import { tryLock } from '../base/locks.ts';
import type { Context } from '../change/context.ts';
import { isRinging, readTurn, takeNotice, writeTurn } from '../sessions/conversation.ts';
import { stateFromWithin } from '../sessions/observe.ts';
import { locks } from '../state/locks.ts';
import { type Caller, callerInputs, callerOf, deliver, LONG_POLL_MS } from './caller.ts';

const LOOK_EVERY_MS = 200;

export type Wake = Told & { again?: boolean };

/**
 * A member in a turn hears from that turn's own hooks, at no extra cost. So this waits until they
 * have emptied the bell, or until the turn is over without them, as it is after Esc.
 */
export const bellRang = defineAction({
  verb: 'hook',
  summary: 'Wake an idle member with its new messages.',
  input: z.object(callerInputs),
  async run(context, input): Promise<Wake> {
    const { home } = context;
    const first = callerOf(home, input);
    if (!first) return { text: takeNotice(home, input.conversation) };
    const release = tryLock(locks.waker(home, first.room, first.name));
    if (!release) return {};
    try {
      const deadline = Date.now() + LONG_POLL_MS;
      while (Date.now() < deadline) {
        const member = callerOf(home, input);
        if (!member || member.leaving || member.launch?.oneShot) return {};
        if (!isRinging(home, input.conversation)) return {};
        const state = await stateFromWithin(home, member);
        if (state === 'idle' || state === 'limited') return await wake(context, member);
        await sleep(LOOK_EVERY_MS);
      }
      return { again: true };
    } finally {
      release();
    }
  },
});

async function wake(context: Context, member: Caller): Promise<Wake> {
  const { home } = context;
  const { id } = member.conversation;
  const before = readTurn(home, id);
  // Busy before the bell goes quiet, so that nobody sees an idle member with nothing to do.
  writeTurn(home, id, 'prompted');
  const text = await deliver(context, member);
  if (!text) writeTurn(home, id, before?.word === 'failed' ? 'failed' : 'idle', before);
  return { text };
}
