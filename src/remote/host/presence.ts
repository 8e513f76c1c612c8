// Rooms cannot look into an invited member's machine, so it goes by what that machine reports.
import { randomUUID } from 'node:crypto';
import type { Home } from '../../record/home.ts';
import { HEARTBEAT_MS } from '../../sessions/liveness.ts';
import { type Member, updateMember } from '../../sessions/member.ts';
import { INVITED } from '../../sessions/targets.ts';
import type { Invitation } from '../invitations.ts';

async function update(
  home: Home,
  invitation: Invitation,
  change: (member: Member) => Partial<Member>,
) {
  if (invitation.forLaunch) return;
  const key = { room: invitation.room, name: invitation.member };
  await updateMember(home, key, (member) => (member.target === INVITED ? change(member) : {}));
}

/** Each new process that reports counts as the member's launch. */
export function noteArrival(home: Home, invitation: Invitation, pid?: number): Promise<void> {
  return update(home, invitation, ({ launch, conversation }) => {
    if (launch && conversation?.pid === pid) return {};
    return { intent: 'run', launch: { id: randomUUID(), at: Date.now(), hasPrompt: false } };
  });
}

export function notePresence(home: Home, invitation: Invitation): Promise<void> {
  return update(home, invitation, ({ conversation }) => {
    const isStale = conversation && Date.now() - conversation.seenAt > HEARTBEAT_MS / 2;
    return isStale ? { conversation: { ...conversation, seenAt: Date.now() } } : {};
  });
}

/** Its pid goes too, since here that number would be some other process's. */
export function noteDeparture(home: Home, invitation: Invitation, id: string): Promise<void> {
  return update(home, invitation, ({ conversation }) =>
    conversation?.id === id
      ? { intent: 'ended', launch: undefined, conversation: { ...conversation, pid: undefined } }
      : {},
  );
}
