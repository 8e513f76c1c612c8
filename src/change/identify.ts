import { refuse } from '../base/errors.ts';
import type { Home } from '../record/home.ts';
import { openRoomNames } from '../room/closed-rooms.ts';
import { readRoomFile, roomExists } from '../room/load.ts';
import { memberBoundTo } from '../sessions/conversation.ts';
import { conversationFrom, isInsideAgent, seedFrom } from '../sessions/environment.ts';
import { hasBooted, type Member, seededMember } from '../sessions/member.ts';
import { roleNamed } from '../sessions/names.ts';
import { CONVERSATION_ID } from '../state/content.ts';
import type { StateFile } from '../state/file.ts';
import { bindingFile } from '../state/files/conversations.ts';
import { memberFile } from '../state/files/members.ts';
import { type Actor, OWNER } from './actor.ts';

/** Works out who is calling. A caller inside an agent's conversation is never the owner. */
export async function identify(home: Home): Promise<Actor> {
  if (!isInsideAgent(home.env)) return OWNER;
  const conversation = conversationFrom(home.env);
  const seed = seedFrom(home.env);
  if (seed) requireIntact(memberFile(home, seed.room, seed.member));
  if (seed && !memberFile(home, seed.room, seed.member).exists()) {
    const { room, member: name } = seed;
    const { findMember } = await import('../sessions/recover.ts');
    // A sandbox hides its pane. It is a member all the same, never an outside agent who may do more.
    const isUnknown = !(await findMember(home, { room, name })) && name !== 'lead';
    if (isUnknown && (await roomExists(home, room))) {
      return actorFor({ room, name, role: roleNamed(name) }, conversation);
    }
  }
  const seeded = seededMember(home, seed);
  // A conversation other than the member's own is one that the member started inside itself.
  const isNested = conversation !== undefined && seeded !== undefined && hasBooted(seeded);
  if (seeded && !isNested) return actorFor(seeded, conversation);
  return conversation ? identifyConversation(home, conversation) : { kind: 'outside' };
}

export async function identifyConversation(home: Home, conversation: string): Promise<Actor> {
  const member = memberBoundTo(home, conversation);
  if (member) return actorFor(member, member.conversation?.id);
  if (CONVERSATION_ID.test(conversation)) {
    const file = bindingFile(home, conversation);
    requireIntact(file);
    const binding = file.read();
    if (binding) requireIntact(memberFile(home, binding.room, binding.name));
  }
  const room = await roomLedOnRecord(home, conversation);
  if (room) return actorFor({ room, name: 'lead', role: 'lead' }, conversation);
  return { kind: 'outside', conversation };
}

/** A member whose file read as absent would count as an outside agent, who may do more. */
function requireIntact(file: Pick<StateFile<unknown>, 'path' | 'damage'>): void {
  if (!file.damage()) return;
  refuse(
    `${file.path} is damaged, so rooms cannot tell who you are. Ask the owner to run \`rooms doctor\`.`,
    'forbidden',
  );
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
  for (const room of await openRoomNames(home)) {
    if (memberFile(home, room, 'lead').exists()) continue;
    const brief = await readRoomFile(home, room, 'BRIEF.md');
    if (brief?.kind === 'brief' && !brief.closed && brief.leadSession === conversation) return room;
  }
  return undefined;
}
