// Rooms cannot look into an invited member's machine, so it goes by what that machine reports.
import { randomUUID } from 'node:crypto';
import type { Home } from '../../record/home.ts';
import type { LifeEvent } from '../../sessions/life.ts';
import { HEARTBEAT_MS } from '../../sessions/liveness.ts';
import { readMember, recordEvent } from '../../sessions/member.ts';
import type { Invitation } from '../invitations.ts';

async function note(home: Home, invitation: Invitation, event: LifeEvent): Promise<void> {
  if (invitation.forLaunch) return;
  await recordEvent(home, { room: invitation.room, name: invitation.member }, event);
}

export function noteArrival(home: Home, invitation: Invitation, pid?: number): Promise<void> {
  const launch = { id: randomUUID(), at: Date.now(), hasPrompt: false };
  return note(home, invitation, { type: 'guestArrived', pid, launch });
}

export async function notePresence(home: Home, invitation: Invitation): Promise<void> {
  const at = Date.now();
  const seenAt = readMember(home, invitation.room, invitation.member)?.conversation?.seenAt ?? at;
  if (at - seenAt > HEARTBEAT_MS / 2) await note(home, invitation, { type: 'guestSeen', at });
}

export function noteDeparture(home: Home, invitation: Invitation, id: string): Promise<void> {
  return note(home, invitation, { type: 'guestDeparted', conversation: id });
}
