// A conversation begins and ends. Membership follows the agent's process from one to the next.

import { rmSync } from 'node:fs';
import type { Told } from '../agents/common/hooks.ts';
import type { Context } from '../change/context.ts';
import { actorFor, roomLedOnRecord } from '../change/identify.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { adoptConversation, connect } from '../launch/adopt.ts';
import type { Home } from '../record/home.ts';
import { roomExists } from '../room/load.ts';
import {
  memberBoundTo,
  noteWhereabouts,
  registerConversation,
  writeTurn,
} from '../sessions/conversation.ts';
import type { Seed } from '../sessions/environment.ts';
import { presenceOfProcess } from '../sessions/liveness.ts';
import {
  hasBooted,
  listMembers,
  type Member,
  recordEvent,
  seededMember,
} from '../sessions/member.ts';
import { newMember } from '../sessions/new-member.ts';
import { observeOne } from '../sessions/observe.ts';
import { promptsOf, removePrompt } from '../sessions/prompts.ts';
import { conversationFolder } from '../state/files/conversations.ts';
import { briefingFor } from './briefing.ts';
import { type Caller, callerOf, deliver, type HookCaller } from './caller.ts';

type Arrival = HookCaller & {
  /** `startup`, `resume`, `clear` or `compact`. */
  source: string;
  cwd?: string;
  transcript?: string;
  /** The program's name. */
  backend?: string;
  seed?: Seed;
};

type Departure = HookCaller & { onPurpose?: boolean };

/** The longest gap between two conversations of one process, as at `/clear`. */
const HOP_MS = 60_000;

/** Registers a conversation, and tells a member who it is and how the room stands. */
export async function conversationStarted(
  outer: Context,
  arrival: Arrival,
): Promise<Told & { bell: string }> {
  const { home } = outer;
  const { conversation: id, pid, cwd, transcript, backend, source } = arrival;
  const bell = registerConversation(home, id);
  const present = callerOf(home, arrival);
  if (source === 'compact') return { bell, text: present && (await briefingFor(home, present)) };

  const same = sameProcess(home, arrival);
  const returning = same ? undefined : await returningMember(home, arrival);
  const member = same ?? returning;
  if (!member && memberBoundTo(home, id)) return { bell, text: TAKEN };
  const hasPrompt = same?.launch?.hasPrompt && !hasBooted(same);
  const whereabouts = { pid, cwd, transcript, backend };
  noteWhereabouts(home, id, whereabouts);
  writeTurn(home, id, hasPrompt ? 'prompted' : 'idle');
  if (!member || !(await roomExists(home, member.room))) return { bell };

  const context = { ...outer, actor: actorFor(member, id) };
  for (const prompt of promptsOf(home, member)) removePrompt(home, prompt);
  const caller = same
    ? await follow(context, same, arrival)
    : ((await adoptConversation(context, member, id, whereabouts)) as Caller);
  const briefing = await briefingFor(home, caller);
  // With no prompt to start a turn, unread messages stay in the bell, which starts one.
  return { bell, text: hasPrompt ? await deliver(context, caller, briefing) : briefing };
}

const TAKEN =
  '[rooms] This conversation is a member of a room in another terminal. Act on the room only there.';

/** The member that this process was started as, or was a moment ago. */
function sameProcess(home: Home, { seed, pid, source }: Arrival): Member | undefined {
  const seeded = seededMember(home, seed);
  if (seeded) return !hasBooted(seeded) || seeded.conversation?.pid === pid ? seeded : undefined;
  if (source === 'startup' || pid === undefined) return undefined;
  return listMembers(home).find(
    ({ launch, conversation }) =>
      !launch && conversation?.pid === pid && Date.now() - (conversation.leftAt ?? 0) < HOP_MS,
  );
}

/** The member whose conversation someone has resumed by hand, unless it is running elsewhere. */
async function returningMember(
  home: Home,
  { conversation, source }: Arrival,
): Promise<Member | undefined> {
  if (source !== 'resume') return undefined;
  const member = memberBoundTo(home, conversation);
  if (!member) {
    const room = await roomLedOnRecord(home, conversation);
    return room ? newMember(home, { room, name: 'lead' }, 'lead') : undefined;
  }
  const isGone = member.launch
    ? (await observeOne(home, member)).session.state === 'not_open'
    : presenceOfProcess(member.conversation, home.env).is === 'gone';
  return isGone ? member : undefined;
}

/** Moves the member to this conversation. It counts as booted only once messages can reach it. */
async function follow(context: Context, member: Member, arrival: Arrival): Promise<Caller> {
  const { home } = context;
  const { conversation: id, pid, transcript } = arrival;
  const last = member.conversation;
  const conversation = { id, pid, transcript, launch: member.launch?.id, seenAt: Date.now() };
  const caller = { ...member, conversation };
  await connect(context, caller);
  await recordEvent(home, member, { type: 'conversationBegan', conversation });
  if (last && last.id !== id && last.pid !== pid) {
    rmSync(conversationFolder(home, last.id), { recursive: true, force: true });
  }
  return caller;
}

export async function conversationEnded(context: Context, input: Departure): Promise<Told> {
  const { home } = context;
  const member = callerOf(home, input);
  if (!member) return {};
  for (const prompt of promptsOf(home, member)) removePrompt(home, prompt);
  // When the program does not say why, the exit status decides for a session that rooms started.
  const { onPurpose = !member.launch } = input;
  await recordEvent(home, member, { type: 'conversationLeft', at: Date.now(), onPurpose });
  requestSweep(context);
  return {};
}

/** For a program whose one process holds several conversations. */
export async function startedInSharedProcess(
  context: Context,
  arrival: Arrival,
): Promise<Told & { bell: string }> {
  const member = callerOf(context.home, arrival);
  // A conversation that never ended only needs its briefing again.
  const isKnown = member && !member.launch && (member.conversation.pid || !arrival.pid);
  const source = isKnown ? 'compact' : arrival.source;
  return conversationStarted(context, { ...arrival, source });
}

/** The process may outlive the conversation, so the member is no longer tied to it. */
export async function endedInSharedProcess(context: Context, input: Departure): Promise<Told> {
  const member = callerOf(context.home, input);
  await conversationEnded(context, input);
  if (member) await recordEvent(context.home, member, { type: 'processLeft' });
  return {};
}
