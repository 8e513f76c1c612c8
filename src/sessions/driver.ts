// Asks a member's program about its conversation.
import type { Conversation, Driver, LiveSession, Whereabouts } from '../agents/common/adapter.ts';
import { adapterOf } from '../agents/registry.ts';
import type { Home } from '../record/home.ts';
import { readTurn } from './conversation.ts';
import { localMachine, machineOf } from './machine.ts';
import type { Member } from './member.ts';

export function driverOf(home: Home, { backend }: Member): Promise<Driver> {
  return adapterOf(home.config(), backend).driver();
}

/** Throws when the member's machine cannot be reached from here. */
export function liveSession(home: Home, member: Member, conversation: Conversation): LiveSession {
  const isIdle = readTurn(home, conversation.id)?.word === 'idle';
  return { home, machine: machineOf(home, member), conversation, isIdle };
}

/** Looks on this machine for a conversation that no hook has reported. */
export async function findConversation(
  home: Home,
  member: Member,
  id: string,
): Promise<Whereabouts | undefined> {
  return (await driverOf(home, member)).find?.(id, localMachine(home), home);
}
