// Who may take part from another machine. These files are the owner's alone, and never committed.

import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, readState, writeState } from '../base/files.ts';
import { withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import type { MemberRole } from '../room/activity.ts';
import { locks } from '../state/locks.ts';
import { credentialsIn, newHostId, newToken } from './protocol/token.ts';

export type Invitee = {
  room: string;
  member: string;
  role: MemberRole;
  /** Issued for one start on a target, and good only while that session is meant to run. */
  forLaunch?: boolean;
};

export type Invitation = Invitee & { id: string; key: string; issued: string };

const PRIVATE = { mode: 0o600 };

export function remoteState(paths: Paths, ...parts: string[]): string {
  return join(paths.state, 'remote', ...parts);
}

/** This home's name on the broker. It has none until its first invitation. */
export function hostId(paths: Paths): string | undefined {
  return readState(remoteState(paths, 'host'));
}

export function readInvitation(paths: Paths, id: string): Invitation | undefined {
  return readState(remoteState(paths, 'invitations', id));
}

export function listInvitations(paths: Paths, room?: string): Invitation[] {
  return listFolder(remoteState(paths, 'invitations'))
    .filter((name) => !name.startsWith('.'))
    .flatMap((id) => readInvitation(paths, id) ?? [])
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
    writeState(remoteState(paths, 'host'), host);
    const earlier = invitationOf(paths, invitee.room, invitee.member);
    if (earlier) revoke(paths, earlier);
    const token = newToken(host);
    const { id, key } = credentialsIn(token);
    const invitation: Invitation = { ...invitee, id, key, issued: new Date().toISOString() };
    writeState(remoteState(paths, 'invitations', id), invitation, PRIVATE);
    return token;
  });
}

/** The room's log gets a new key too, so that what is said from now on is closed to the token. */
export function revoke(paths: Paths, { id, room }: Invitation): void {
  rmSync(remoteState(paths, 'invitations', id), { force: true });
  rmSync(remoteState(paths, 'log-keys', room), { force: true });
}

/** Seals the broker's copy of a room's log. Only the sweeper asks for it, so it needs no lock. */
export function logKey(paths: Paths, room: string): string {
  const file = remoteState(paths, 'log-keys', room);
  const known = readState<string>(file);
  if (known) return known;
  const key = randomBytes(32).toString('hex');
  writeState(file, key, PRIVATE);
  return key;
}
