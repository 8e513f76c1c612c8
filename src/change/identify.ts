import type { Home } from '../record/home.ts';
import { readRoomFile, roomNames } from '../room/load.ts';
import { memberBoundTo } from '../sessions/conversation.ts';
import { conversationFrom, isInsideAgent, seedFrom } from '../sessions/environment.ts';
import { hasBooted, type Member, readMember, seededMember } from '../sessions/member.ts';
import { type Actor, OWNER } from './actor.ts';

/** Works out who is calling. A caller inside an agent's conversation is never the owner. */
export async function identify(home: Home): Promise<Actor> {
  if (!isInsideAgent(home.env)) return OWNER;
  const conversation = conversationFrom(home.env);
  const seeded = seededMember(home, seedFrom(home.env));
  // A conversation other than the member's own is one that the member started inside itself.
  const isNested = conversation !== undefined && seeded !== undefined && hasBooted(seeded);
  if (seeded && !isNested) return actorFor(seeded, conversation);
  return conversation ? identifyConversation(home, conversation) : { kind: 'outside' };
}

export async function identifyConversation(home: Home, conversation: string): Promise<Actor> {
  const member = memberBoundTo(home, conversation);
  if (member) return actorFor(member, member.conversation?.id);
  const room = await roomLedOnRecord(home, conversation);
  if (room) return actorFor({ room, name: 'lead', role: 'lead' }, conversation);
  return { kind: 'outside', conversation };
}

export function actorFor(
  { room, name, role }: Pick<Member, 'room' | 'name' | 'role'>,
  conversation?: string,
): Actor {
  return { kind: role === 'lead' ? 'lead' : 'member', room, member: name, role, conversation };
}

/** The record outlives the state folder, and may name a lead that the state folder never knew. */
export async function roomLedOnRecord(
  home: Home,
  conversation: string,
): Promise<string | undefined> {
  for (const room of await roomNames(home)) {
    if (readMember(home, room, 'lead')) continue;
    const brief = await readRoomFile(home, room, 'BRIEF.md');
    if (brief?.kind === 'brief' && !brief.closed && brief.leadSession === conversation) return room;
  }
  return undefined;
}
