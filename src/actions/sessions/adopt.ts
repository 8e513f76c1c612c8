// Conversations that rooms did not start can be members too.
import * as z from 'zod/mini';
import { releasePane } from '../../../tmux/panes.ts';
import type { Whereabouts } from '../../agents/common/adapter.ts';
import { adapterOf } from '../../agents/registry.ts';
import { refuse } from '../../base/errors.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { ring } from '../../messages/bell.ts';
import { Mailbox } from '../../messages/mailbox.ts';
import type { Home } from '../../record/home.ts';
import { loadRoom, requireRoom, roomExists } from '../../room/load.ts';
import {
  bind,
  hasHooks,
  leaveNotice,
  memberBoundTo,
  unbind,
  whereaboutsOf,
} from '../../sessions/conversation.ts';
import { conversationFrom, seedFrom } from '../../sessions/environment.ts';
import { machineOf } from '../../sessions/machine.ts';
import {
  forgetMember,
  labelOf,
  type Member,
  saveMember,
  seededMember,
} from '../../sessions/member.ts';
import { newMember, withLaunchLock } from '../../sessions/new-member.ts';
import { NO_HOOKS, type Observation } from '../../sessions/observe.ts';
import { withTmux } from '../../sessions/pane.ts';
import { LOCAL } from '../../sessions/targets.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export type Adoption = { room: string; conversation: string; previous?: string; warning?: string };

export const adoptLead = defineAction({
  verb: 'lead',
  summary: "Make this conversation the room's lead.",
  who: ['owner', 'lead', 'outside', 'member'],
  input: z.object({ room: roomName, conversation: z.optional(z.string()) }),
  async run(context, { room, conversation: named }): Promise<Adoption> {
    const { home, actor } = context;
    const conversation =
      named ??
      ('conversation' in actor ? actor.conversation : undefined) ??
      refuse(`This is no agent's conversation. Run it inside one, or use \`rooms chat ${room}\`.`);
    await requireRoom(home, room);
    const lead = newMember(home, { room, name: 'lead' }, 'lead');
    const whereabouts = await locate(home, lead, conversation);
    return withLaunchLock(home, lead, async (observation) => {
      const last = observation.member.conversation?.id;
      const isLed = observation.session.state !== 'not_open';
      const isSame = last === conversation;
      // A mistyped id must not depose a lead that is at work.
      if (named && isLed && !isSame && !whereabouts.pid) {
        refuse(`No conversation ${named} is open, so ${room} keeps its lead. Check --session.`);
      }
      await releaseFromOtherPost(context, room, conversation);
      if (!isSame || !isLed) {
        await handOver(home, observation);
        await adoptConversation(context, lead, conversation, whereabouts);
      }
      const warning = hasHooks(home, conversation)
        ? undefined
        : `Messages cannot reach this lead: ${NO_HOOKS}.`;
      return { room, conversation, previous: isSame ? undefined : last, warning };
    });
  },
});

/** A conversation holds one post. Only the lead of a closed room, or a guest, may take another. */
async function releaseFromOtherPost({ home, actor }: Context, room: string, conversation: string) {
  const post = memberBoundTo(home, conversation);
  const staff = [post, seededMember(home, seedFrom(home.env)), 'role' in actor ? actor : undefined];
  if (staff.some((each) => each?.role === 'worker' || each?.role === 'seat')) {
    refuse(
      'A worker or a seat cannot take the lead. Ask the owner with `rooms tell`.',
      'forbidden',
    );
  }
  if (!post || (post.room === room && post.role === 'lead')) return;
  const isOpen =
    (await roomExists(home, post.room)) && !(await loadRoom(home, post.room)).brief.closed;
  if (post.role === 'lead' && (isOpen || post.launch)) {
    refuse(
      `This conversation leads ${post.room}. Give ${room} its own lead: \`rooms spawn ${room} --lead\`.`,
    );
  }
  await forgetMember(home, post);
  await new Mailbox(home, post.room, post.name).close();
}

async function handOver(home: Home, { member, session, pane }: Observation): Promise<void> {
  const { room, conversation, launch } = member;
  if (launch?.oneShot && session.state !== 'not_open') {
    refuse(`A lead is taking one turn in ${room} right now. Try again when it has finished.`);
  }
  if (pane && !pane.dead) {
    const name = `${pane.session}-former-${launch?.id.slice(0, 4)}`;
    await withTmux(() => releasePane(machineOf(home, member), pane, name));
  }
  if (!conversation) return;
  unbind(home, conversation.id);
  if (session.state === 'not_open') return;
  leaveNotice(
    home,
    conversation.id,
    `[rooms] Another conversation now leads ${room}, and you no longer do. Hand over: send what ` +
      `is not yet in the record with \`rooms tell ${room} "<notes>"\`, then change nothing more there.`,
  );
}

/** Makes a conversation this member, a lead or a guest. It hears from where the member had got to. */
export async function adoptConversation(
  context: Context,
  member: Member,
  id: string,
  known?: Whereabouts,
): Promise<Member> {
  const { home } = context;
  const {
    pid,
    cwd,
    transcript,
    backend = member.backend,
  } = known ?? (await locate(home, member, id));
  const adopted: Member = {
    ...member,
    intent: pid ? 'run' : 'ended',
    backend,
    target: LOCAL,
    cwd: cwd ?? member.cwd,
    launch: undefined,
    leaving: undefined,
    retries: undefined,
    conversation: { id, pid, transcript, seenAt: Date.now() },
  };
  await saveMember(home, adopted);
  await connect(context, adopted);
  return adopted;
}

async function locate(home: Home, member: Member, id: string): Promise<Whereabouts> {
  const registered = whereaboutsOf(home, id);
  if (registered) return registered;
  const found = await adapterOf(home.config(), member.backend).find?.(id, home);
  // Inside a sandbox the search sees no process, but the caller knows its own.
  const ownPid = conversationFrom(home.env) === id ? Number(home.env.CLAUDE_PID) : 0;
  return { ...found, pid: found?.pid ?? (ownPid || undefined) };
}

/** Points the member's messages at its conversation, and notes the conversation in the record. */
export async function connect(
  context: Context,
  member: Member,
  { rewind = true } = {},
): Promise<void> {
  const { room, name, role, conversation } = member;
  const mailbox = new Mailbox(context.home, room, name);
  await mailbox.open();
  bind(context.home, member, mailbox.bell);
  if (rewind) await mailbox.rewind();
  else if (mailbox.unread().length > 0) ring(mailbox.bell);
  if (!conversation || (role !== 'lead' && role !== 'worker')) return;

  await changeRoom(context, room, async (change) => {
    const { records } = await change.room();
    const record = records.get(role === 'lead' ? 'BRIEF' : labelOf(member));
    // A typo in that file must not keep the member from coming up.
    if (!record) return;
    const key = role === 'lead' ? 'lead_session' : 'agent';
    const earlier = record.doc.field(key);
    if (earlier === conversation.id) return;
    record.doc.setField(key, conversation.id);
    // The command that started this worker may have been killed before it could say so.
    if (record.kind === 'item' && record.state === 'todo') record.doc.setField('state', 'doing');
    if (role === 'lead' && earlier) {
      const others = record.doc
        .list('sessions')
        .filter((id) => id !== earlier && id !== conversation.id);
      record.doc.setField('sessions', [...others, earlier]);
    }
    change.save(record);
  });
}
