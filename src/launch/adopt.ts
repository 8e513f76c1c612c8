// Makes a member of a conversation, and points its messages there.

import type { Whereabouts } from '../agents/common/adapter.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { ring } from '../messages/bell.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import { bind, whereaboutsOf } from '../sessions/conversation.ts';
import { findConversation } from '../sessions/driver.ts';
import { conversationFrom } from '../sessions/environment.ts';
import { transition } from '../sessions/life.ts';
import { labelOf, type Member, saveMember } from '../sessions/member.ts';
import { LOCAL } from '../sessions/targets.ts';

/** Binds a conversation to a lead or a guest. Its messages start at the member's first unread one. */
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
  const adopted = transition(
    { ...member, backend, target: LOCAL, cwd: cwd ?? member.cwd },
    { type: 'adopted', conversation: { id, pid, transcript, seenAt: Date.now() } },
  );
  await saveMember(home, adopted);
  await connect(context, adopted);
  return adopted;
}

export async function locate(home: Home, member: Member, id: string): Promise<Whereabouts> {
  const registered = whereaboutsOf(home, id);
  if (registered) return registered;
  const found = await findConversation(home, member, id);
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
