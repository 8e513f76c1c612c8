// What rooms remembers of each member between processes. Whether it is alive is never stored.

import { isLocked, withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { dormantRooms } from '../room/closed-rooms.ts';
import { markChanged } from '../state/files/archive.ts';
import { type Member, memberFile } from '../state/files/members.ts';
import { locks } from '../state/locks.ts';
import type { Seed } from './environment.ts';
import { type LifeEvent, transition } from './life.ts';

export type { Member };
export type Intent = Member['intent'];
export type Choices = Member['choices'];
export type Conversation = NonNullable<Member['conversation']>;
export type MemberKey = Pick<Member, 'room' | 'name'>;

/** The launch of a member that was recovered from a pane that does not name it. */
export const UNKNOWN_LAUNCH = 'unknown';

const PLAIN_NAME = /^[a-z0-9][\w-]*$/;

export function readMember(paths: Paths, room: string, name: string): Member | undefined {
  if (!PLAIN_NAME.test(room) || !PLAIN_NAME.test(name)) return undefined;
  const stored = memberFile(paths, room, name).read();
  if (!stored) return undefined;
  const { mourned, ...member } = stored;
  return mourned ? { ...member, exitReportedFor: mourned } : member;
}

/** Archived rooms are left out, since nothing runs in them and there may be thousands. */
export function roomsWithMembers(paths: Paths): string[] {
  const dormant = dormantRooms(paths);
  return memberFile.list(paths).filter((room) => !dormant.has(room));
}

/** A room's members, the lead first. With no room, those of every room that is not archived. */
export function listMembers(paths: Paths, room?: string): Member[] {
  if (room === undefined) {
    const rooms = roomsWithMembers(paths).sort();
    return rooms.flatMap((each) => listMembers(paths, each));
  }
  return memberFile
    .list(paths, room)
    .flatMap((name) => readMember(paths, room, name) ?? [])
    .sort(
      (a, b) =>
        Number(b.role === 'lead') - Number(a.role === 'lead') ||
        a.name.localeCompare(b.name, 'en', { numeric: true }),
    );
}

/** A sweeper of the first release may still be running, and it reads the older name. */
function writeMember(paths: Paths, member: Member): void {
  // A session that starts in an archived room brings it back into the lists.
  if (member.intent === 'run') markChanged(paths, member.room);
  memberFile(paths, member.room, member.name).write({ ...member, mourned: member.exitReportedFor });
}

function withMemberFile<Result>(paths: Paths, key: MemberKey, work: () => Result): Promise<Result> {
  return withLock(locks.session(paths, key.room, key.name), work);
}

/** Stores a new member, or one whose launch lock the caller holds. Otherwise use `recordEvent`. */
export function saveMember(paths: Paths, member: Member): Promise<void> {
  return withMemberFile(paths, member, () => writeMember(paths, member));
}

/** Applies an event to the member as it is now stored. One that has been forgotten stays so. */
export function recordEvent(
  paths: Paths,
  key: MemberKey,
  event: LifeEvent,
): Promise<Member | undefined> {
  return withMemberFile(paths, key, () => {
    const current = readMember(paths, key.room, key.name);
    if (!current) return undefined;
    const next = transition(current, event);
    if (JSON.stringify(next) !== JSON.stringify(current)) writeMember(paths, next);
    return next;
  });
}

export function forgetMember(paths: Paths, key: MemberKey): Promise<void> {
  return withMemberFile(paths, key, () => memberFile(paths, key.room, key.name).remove());
}

/** Held for a whole start or stop, so that a member never runs twice. */
export function launchLock(paths: Paths, { room, name }: MemberKey): string {
  return locks.launch(paths, room, name);
}

export function isBeingStarted(paths: Paths, member: Member): boolean {
  return member.settingUp === true && isLocked(launchLock(paths, member));
}

/** How a member is named to people: `T01`, `lead`. */
export function labelOf({ role, name }: Pick<Member, 'role' | 'name'>): string {
  return role === 'worker' ? name.toUpperCase() : name;
}

/** Whether its agent has reported since it was last started. */
export function hasBooted({ launch, conversation }: Member): boolean {
  return conversation !== undefined && conversation.launch === launch?.id;
}

/** The member that a seed was given to, unless it has been started again since. */
export function seededMember(paths: Paths, seed: Seed | undefined): Member | undefined {
  const member = seed && readMember(paths, seed.room, seed.member);
  const id = member?.launch?.id;
  return id && (id === seed?.launch || id === UNKNOWN_LAUNCH) ? member : undefined;
}
