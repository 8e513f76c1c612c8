import { setTimeout as sleep } from 'node:timers/promises';
import type { Told } from '../agents/common/hooks.ts';
import { tryLock } from '../base/locks.ts';
import type { Context } from '../change/context.ts';
import {
  isConversationRinging,
  readTurn,
  takeNotice,
  writeTurn,
} from '../sessions/conversation.ts';
import { stateFromWithin } from '../sessions/observe.ts';
import { locks } from '../state/locks.ts';
import { type Caller, callerOf, deliver, type HookCaller, LONG_POLL_MS } from './caller.ts';

const LOOK_EVERY_MS = 200;

type Wake = Told & { again?: boolean };

/**
 * Wakes an idle member with its new messages. A busy one gets them from its turn's own hooks, so
 * this waits until those have emptied the bell, or the turn has ended without them, as after Esc.
 */
export async function bellRang(context: Context, input: HookCaller): Promise<Wake> {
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
      if (!isConversationRinging(home, input.conversation)) return {};
      const state = await stateFromWithin(home, member);
      if (state === 'idle' || state === 'limited') return await wake(context, member);
      await sleep(LOOK_EVERY_MS);
    }
    return { again: true };
  } finally {
    release();
  }
}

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
