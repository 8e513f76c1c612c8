// Who may take part from another machine. These files are the owner's alone, and never committed.

import { randomBytes } from 'node:crypto';
import { withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { hostIdFile, type Invitation, invitationFile, logKeyFile } from '../state/files/remote.ts';
import { locks } from '../state/locks.ts';
import { credentialsIn, newHostId, newToken } from './protocol/token.ts';

export type { Invitation };

type Invitee = Omit<Invitation, 'id' | 'key' | 'issued'>;

/** This home's name on the broker. It has none until its first invitation. */
export function hostId(paths: Paths): string | undefined {
  return hostIdFile(paths).read();
}

export function readInvitation(paths: Paths, id: string): Invitation | undefined {
  return invitationFile(paths, id).read();
}

export function listInvitations(paths: Paths, room?: string): Invitation[] {
  return invitationFile
    .all(paths)
    .flatMap((file) => file.read() ?? [])
    .filter((invitation) => room === undefined || invitation.room === room)
    .sort((a, b) => a.issued.localeCompare(b.issued));
}

export function invitationOf(paths: Paths, room: string, member: string): Invitation | undefined {
  return listInvitations(paths, room).find((invitation) => invitation.member === member);
}

/** Gives a new token, which replaces the member's last. The token itself is not kept. */
export function issueInvitation(paths: Paths, invitee: Invitee): Promise<string> {
  return withLock(locks.invitations(paths), () => {
    const host = hostId(paths) ?? newHostId();
    hostIdFile(paths).write(host);
    const earlier = invitationOf(paths, invitee.room, invitee.member);
    if (earlier) revoke(paths, earlier);
    const token = newToken(host);
    const { id, key } = credentialsIn(token);
    const invitation: Invitation = { ...invitee, id, key, issued: new Date().toISOString() };
    invitationFile(paths, id).write(invitation);
    return token;
  });
}

/** The room's log gets a new key too, so that what is said from now on is closed to the token. */
export function revoke(paths: Paths, { id, room }: Invitation): void {
  invitationFile(paths, id).remove();
  logKeyFile(paths, room).remove();
}

/** Seals the broker's copy of a room's log. Only the sweeper asks for it, so it needs no lock. */
export function logKey(paths: Paths, room: string): string {
  const file = logKeyFile(paths, room);
  const known = file.read();
  if (known) return known;
  const key = randomBytes(32).toString('hex');
  file.write(key);
  return key;
}
