import { oneLine } from '../base/text.ts';
import type { MemberRole } from '../room/activity.ts';

/** Who is acting. This stops mistakes and confused models; it is no security boundary. */
export type Actor =
  | { kind: 'owner' }
  | { kind: 'sweep' }
  /** An agent's conversation that is in no room. */
  | { kind: 'outside'; conversation?: string }
  | {
      kind: 'lead' | 'member' | 'remote';
      room: string;
      member: string;
      role: MemberRole;
      conversation?: string;
    };

export type ActorKind = Actor['kind'];

export const OWNER: Actor = { kind: 'owner' };
export const SWEEP: Actor = { kind: 'sweep' };

/** Those who steer a room. */
export const STEERING: readonly ActorKind[] = ['owner', 'lead', 'outside', 'sweep'];

export function isAgent({ kind }: Actor): boolean {
  return kind !== 'owner' && kind !== 'sweep';
}

/** What an actor counts as in a room: another room's lead is an outside agent there. */
export function kindIn(actor: Actor, room: string | undefined): ActorKind {
  const leadsAnotherRoom = actor.kind === 'lead' && room !== undefined && actor.room !== room;
  return leadsAnotherRoom ? 'outside' : actor.kind;
}

/** The actor's member name in a room, if it is a member there. */
export function memberIn(actor: Actor, room: string): string | undefined {
  return 'member' in actor && actor.room === room ? actor.member : undefined;
}

/** The name on an actor's messages. Its space keeps `outside agent` from being a member's name. */
export function senderName(actor: Actor, room: string): string {
  if (actor.kind === 'owner') return 'owner';
  if (actor.kind === 'sweep') return 'rooms';
  return memberIn(actor, room) ?? 'outside agent';
}

/** The name on an actor's log lines, which is all that `ROOMS_AS` changes. */
export function authorName(actor: Actor, room: string, env: NodeJS.ProcessEnv): string {
  return oneLine(env.ROOMS_AS ?? '').slice(0, 40) || senderName(actor, room);
}
