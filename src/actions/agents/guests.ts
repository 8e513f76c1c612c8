// A guest is a conversation that rooms did not start, and that takes part under a name of its own.

import * as z from 'zod/mini';
import { DEFAULT_BACKEND } from '../../agents/registry.ts';
import { refuse, refuseOn } from '../../base/errors.ts';
import { memberIn } from '../../change/actor.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { adoptConversation } from '../../launch/adopt.ts';
import { Mailbox } from '../../messages/mailbox.ts';
import type { Home } from '../../record/home.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { loadRoom, requireRoom, roomExists } from '../../room/load.ts';
import { memberNameObjection } from '../../room/member-name.ts';
import { lenientTeam } from '../../seats/turn-cap.ts';
import {
  hasHooks,
  memberBoundTo,
  requireConversationId,
  unbind,
  whereaboutsOf,
} from '../../sessions/conversation.ts';
import { agentPidFrom, programOf } from '../../sessions/environment.ts';
import { forgetMember, listMembers, type Member, readMember } from '../../sessions/member.ts';
import { newMember, withLaunchLock } from '../../sessions/new-member.ts';
import { roleNamed } from '../../team/team.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export type Joined = { room: string; member: string; others: string[]; warning?: string };

/** The prefix of the id that is made up for an MCP client which names no conversation. */
export const BARE_CLIENT = 'mcp-';

const guestName = z.string().check(z.minLength(1), z.maxLength(64), z.toLowerCase());

const NO_HOOKS =
  'This conversation has no rooms hooks, so messages will not arrive by themselves. Read them ' +
  'with `messages`, or have the owner run `rooms connect <client>` and resume it.';

export const joinRoom = defineAction({
  verb: 'join',
  summary: 'Join a room as a guest, and hear its new messages',
  input: z.object({ room: roomName, as: guestName, session: z.optional(z.string()) }),
  async run(context, { room, as: name, session }): Promise<Joined> {
    const { home, actor } = context;
    if ('role' in actor && (actor.role === 'worker' || actor.role === 'seat')) {
      refuse(`You are ${actor.member} in ${actor.room}, and cannot be a guest too.`, 'forbidden');
    }
    const conversation =
      session ??
      ('conversation' in actor ? actor.conversation : undefined) ??
      refuse("This is no agent's conversation. Run it inside one, or name one with --session.");
    requireConversationId(conversation);
    refuseOn(closedObjection(await loadRoom(home, room)) ?? memberNameObjection(name));
    const post = memberBoundTo(home, conversation);
    const isHere = post?.room === room && (post.name === name || post.role === 'lead');
    if (!isHere) await admit(context, { room, name }, conversation, post);

    const member = isHere ? post.name : name;
    const others = listMembers(home, room).flatMap((it) => (it.name === member ? [] : it.name));
    return { room, member, others, warning: hasHooks(home, conversation) ? undefined : NO_HOOKS };
  },
});

async function admit(
  context: Context,
  key: { room: string; name: string },
  conversation: string,
  post: Member | undefined,
): Promise<void> {
  const { home } = context;
  const { room, name } = key;
  if (post) await requireOver(home, post);
  const guest = { ...newMember(home, key, 'guest'), backend: backendOf(home, conversation) };
  const isSeat = roleNamed(await lenientTeam(home, room), name)?.kind !== undefined;
  await withLaunchLock(home, guest, async ({ member, session }) => {
    if (isSeat || member.role !== 'guest' || session.state !== 'not_open') {
      refuse(`The name ${name} is taken in ${room}. Choose another.`);
    }
    if (post) await remove(home, post);
    // A name whose conversation has ended passes to the newcomer, with what it had not yet read.
    if (member.conversation) unbind(home, member.conversation.id);
    const known = whereaboutsOf(home, conversation);
    // Some programs' hooks name no process. The guest is then present while the caller's is.
    const pid = known?.pid ?? agentPidFrom(home.env);
    await adoptConversation(context, guest, conversation, known && { ...known, pid });
    await announce(context, guest, 'join', `${name} joined.`);
  });
}

/** A conversation is in one room at a time. A room that has closed lets go of it. */
async function requireOver(home: Home, { room, name, role, launch }: Member): Promise<void> {
  const isOpen = (await roomExists(home, room)) && !(await loadRoom(home, room)).brief.closed;
  if (!isOpen && !launch) return;
  const fix = role === 'guest' ? `Run \`rooms leave ${room}\` first.` : 'Use another conversation.';
  refuse(`This conversation is already ${name} in ${room}. ${fix}`);
}

/** For a conversation that no hook has reported. Hooks name their own program. */
function backendOf({ env }: Home, conversation: string): string {
  if (conversation.startsWith(BARE_CLIENT)) return 'mcp';
  return programOf(env, conversation)?.name ?? DEFAULT_BACKEND;
}

export const leaveRoom = defineAction({
  verb: 'leave',
  summary: 'Leave a room that you are a guest of',
  input: z.object({ room: roomName, as: z.optional(guestName) }),
  async run(context, { room, as }): Promise<{ room: string; member: string }> {
    const { home, actor } = context;
    await requireRoom(home, room);
    const own = memberIn(actor, room);
    const name =
      as ?? own ?? refuse(`You are not a guest of ${room}. To remove one, name it with --as.`);
    if (name !== own && actor.kind !== 'owner' && own !== 'lead') {
      refuse(
        `Only the owner or the lead removes another guest. Ask with \`rooms tell\`.`,
        'forbidden',
      );
    }
    const guest =
      readMember(home, room, name) ??
      refuse(`No guest "${name}" in ${room}. \`rooms ls ${room}\` lists them.`, 'not_found');
    if (guest.role !== 'guest') {
      refuse(
        `${name} is a ${guest.role}, and only guests leave. Use \`rooms stop ${room} ${name}\`.`,
      );
    }
    await remove(home, guest);
    await announce(context, guest, 'leave', `${name} ${name === own ? 'left' : 'was removed'}.`);
    return { room, member: name };
  },
});

async function remove(home: Home, member: Member): Promise<void> {
  const mailbox = new Mailbox(home, member.room, member.name);
  await forgetMember(home, member);
  await mailbox.close();
  if (member.conversation) unbind(home, member.conversation.id);
}

/** For people to read: it is no reason to wake an agent. */
async function announce(context: Context, guest: Member, kind: 'join' | 'leave', text: string) {
  await changeRoom(context, guest.room, (change) =>
    change.announce({ from: guest.name, to: 'all', kind, text, quiet: true }),
  );
}
