// Seats in conversation: the two moments at which the hooks ask what a seat does next.

import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Hearing, isHeardBy, listeners, readCursor } from '../messages/cursor.ts';
import { messagesAfter } from '../messages/log.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import type { MemberRole } from '../room/activity.ts';
import { seatProgressFile } from '../state/files/members.ts';
import { roleNamed, seatsOf, type Team } from '../team/team.ts';
import { repliesFor } from './rules.ts';
import { applyTurnCap, lenientTeam } from './turn-cap.ts';

type Seat = { room: string; name: string; role: MemberRole };

function hearingIn(team: Team, seat: string): Hearing {
  const kind = roleNamed(team, seat)?.kind ?? 'executor';
  return kind === 'executor' ? 'addressed' : 'everything';
}

/** Reviewers and scouts hear everything, and all others what is sent to them or to all. */
export async function hearingOf(home: Home, { room, name, role }: Seat): Promise<Hearing> {
  return role === 'seat' ? hearingIn(await lenientTeam(home, room), name) : 'addressed';
}

/** Whether a member's messages have to wait, because the seats have reached their cap. */
export async function isHeld(context: Context, member: Seat): Promise<boolean> {
  const { home } = context;
  const cursor = member.role === 'seat' ? readCursor(home, member.room, member.name) : undefined;
  if (!cursor) return false;
  // This runs before each delivery, so the first call marks where the seat's messages began.
  const progress = seatProgressFile(home, member.room, member.name);
  if (!progress.read()) progress.write({ answered: cursor.read.id, hasOpened: false });
  return applyTurnCap(context, member.room);
}

/** Posts what a seat said last in its turn, as its reply to the messages that it was handed. */
export async function seatReplied(context: Context, member: Seat, text = ''): Promise<void> {
  const { home } = context;
  const { room, name: seat } = member;
  const cursor = member.role === 'seat' ? readCursor(home, room, seat) : undefined;
  if (!cursor) return;
  const progress = seatProgressFile(home, room, seat).read();
  const team = await lenientTeam(home, room);
  const { next = 'sender', kickoff } = roleNamed(team, seat) ?? {};
  const isOpening = kickoff !== undefined && !progress?.hasOpened;
  if (isOpening && next === 'all') await openMailboxes(home, room, team);

  await changeRoom(context, room, (change) => {
    const recent = messagesAfter(home, room, progress?.answered ?? cursor.told.id);
    const heard = recent.filter(
      (it) => it.id <= cursor.told.id && isHeardBy(it, seat, cursor.hears),
    );
    const posted = recent.filter(({ id, from }) => from === seat && id > (heard.at(-1)?.id ?? 0));
    const turn = { seat, next, text, heard, posted, isOpening, members: listeners(home, room) };
    for (const reply of repliesFor(turn)) change.announce(reply);
  });
  seatProgressFile(home, room, seat).write({ answered: cursor.told.id, hasOpened: true });
}

/** Opens every seat's mailbox, so that seats that start later still get a kickoff sent to all. */
async function openMailboxes(home: Home, room: string, team: Team): Promise<void> {
  for (const { name } of seatsOf(team))
    await new Mailbox(home, room, name).open(hearingIn(team, name));
}
