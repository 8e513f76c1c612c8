// A worker that had ended when the state folder went. No pane tells of it, but the record does.
import { findMessage } from '../messages/log.ts';
import type { Home } from '../record/home.ts';
import { workerOf } from '../room/item.ts';
import { loadRoom, requireRoom } from '../room/load.ts';
import { type MemberAddress, requireMember } from '../sessions/lookup.ts';
import { listMembers, type Member } from '../sessions/member.ts';
import { newMember } from '../sessions/new-member.ts';
import { findMember } from '../sessions/recover.ts';
import { CONVERSATION_ID } from '../state/content.ts';
import { locate } from './adopt.ts';

/** Like `requireMember`, but it also finds such a worker. */
export async function requireMemberOrForgotten(
  home: Home,
  address: MemberAddress,
): Promise<Member> {
  await requireRoom(home, address.room);
  return (
    (await findMember(home, { room: address.room, name: address.member })) ??
    (await forgottenWorker(home, address)) ??
    requireMember(home, address)
  );
}

/** Gives nothing for an item that has had no worker. */
async function forgottenWorker(
  home: Home,
  { room, member: name }: MemberAddress,
): Promise<Member | undefined> {
  const { items, brief } = await loadRoom(home, room);
  const item = items.find((each) => workerOf(each) === name);
  if (!item || item.state === 'todo') return undefined;
  const worker = newMember(home, { room, name }, 'worker');
  // Another member may have taken the item by hand.
  const others = [brief.leadSession, ...listMembers(home, room).map((it) => it.conversation?.id)];
  if (!CONVERSATION_ID.test(item.agent) || others.includes(item.agent)) {
    const start = findMessage(home, room, (it) => it.event === 'started' && it.about === item.id);
    return start && worker;
  }
  const { pid, transcript } = await locate(home, worker, item.agent);
  return { ...worker, conversation: { id: item.agent, pid, transcript, seenAt: Date.now() } };
}
