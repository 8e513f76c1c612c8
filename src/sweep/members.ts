import type { Announcement } from '../change/change.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import type { Session } from '../room/activity.ts';
import { isActive } from '../room/room.ts';
import { type Member, readMember } from '../sessions/member.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { downFile } from '../state/files/members.ts';

export type MemberSession = { member: Member; session: Session };

export function membersOf(home: Home, { activity }: RoomView): MemberSession[] {
  return activity.sessions.flatMap((session) => {
    const member = readMember(home, session.room, session.member);
    return member ? [{ member, session }] : [];
  });
}

/** Nothing starts by itself in a room that is paused, closed or down. */
export function mayStartIn(home: Home, { room }: RoomView): boolean {
  return isActive(room) && !downFile(home, room.name).exists();
}

export async function warn(
  context: Context,
  room: string,
  warning: Omit<Announcement, 'kind'>,
): Promise<void> {
  await changeRoom(context, room, (change) => change.announce({ kind: 'warning', ...warning }));
}
