import * as z from 'zod/mini';
import { explain, refuse } from '../../base/errors.ts';
import type { Context } from '../../change/context.ts';
import { requestSweep } from '../../change/sweep-request.ts';
import { seatNames } from '../../launch/member-spec.ts';
import { needsRestart, resume } from '../../launch/resume.ts';
import { stopSession } from '../../launch/stop.ts';
import type { Home } from '../../record/home.ts';
import type { Session } from '../../room/activity.ts';
import { isOpen } from '../../room/item.ts';
import { loadRoom } from '../../room/load.ts';
import { isActive, itemIn, type Room } from '../../room/room.ts';
import { requireMember } from '../../sessions/lookup.ts';
import { labelOf, listMembers, type Member, readMember } from '../../sessions/member.ts';
import { newMember } from '../../sessions/new-member.ts';
import { isAdopted, observe } from '../../sessions/observe.ts';
import { recoverMembers } from '../../sessions/recover.ts';
import { readArchive } from '../../snapshot/archive.ts';
import { downFile } from '../../state/files/members.ts';
import { defineAction } from '../action.ts';
import { flag, roomName } from '../inputs.ts';
import { memberName } from '../member-inputs.ts';
import { type Attempt, attempt } from './spawn.ts';

export const up = defineAction({
  verb: 'up',
  summary: 'Start the seats, and resume whatever was lost to a crash, a reboot or `rooms down`.',
  input: z.object({ room: z.optional(roomName), member: z.optional(memberName) }),
  async run(context, { room: named, member }): Promise<Attempt[]> {
    await recoverMembers(context.home);
    if (named && member) {
      return [
        {
          room: named,
          member,
          started: await resume(context, await memberOrSeat(context, named, member)),
        },
      ];
    }
    const rooms = await roomsNamed(context.home, named);
    const setAside = rooms.find((room) => !isActive(room));
    if (named && setAside) {
      const [state, verb] = setAside.brief.closed ? ['closed', 'reopen'] : ['paused', 'resume'];
      refuse(`${named} is ${state}. Run \`rooms ${verb} ${named}\` first.`);
    }
    // Side by side, since a room may have to wait out a whole turn of its lead.
    const attempts = rooms.filter(isActive).map((room) => bringBack(context, room));
    return (await Promise.all(attempts)).flat();
  },
});

export const down = defineAction({
  verb: 'down',
  summary: 'Stop every session, to be brought back by `rooms up`.',
  input: z.object({ room: z.optional(roomName), force: flag }),
  async run(context, { room: named, force }): Promise<Session[]> {
    const { home } = context;
    const rooms = await roomsNamed(home, named);
    for (const { name } of rooms.filter(isActive)) downFile(home, name).write(true);
    await recoverMembers(home);
    const members = rooms.flatMap(({ name }) => listMembers(home, name));
    const running = (await observe(home, members)).filter(
      ({ member, session }) => !isAdopted(member) && (session.state !== 'not_open' || session.lost),
    );
    return Promise.all(
      running.map(({ member }) => {
        const intent = member.intent === 'run' ? 'down' : member.intent;
        return stopSession(context, member, { intent, force });
      }),
    );
  },
});

async function roomsNamed(home: Home, named: string | undefined): Promise<Room[]> {
  const names = named ? [named] : (await readArchive(home)).listed;
  return Promise.all(names.map((name) => loadRoom(home, name)));
}

function seat(home: Home, room: string, name: string): Member {
  return readMember(home, room, name) ?? newMember(home, { room, name }, 'seat');
}

async function memberOrSeat(context: Context, room: string, member: string): Promise<Member> {
  const { home } = context;
  const known = readMember(home, room, member);
  if (known) return known;
  if (member === 'lead') return newMember(home, { room, name: member }, 'lead');
  if ((await seatNames(context, room)).includes(member)) return seat(home, room, member);
  return requireMember(home, { room, member });
}

async function bringBack(context: Context, room: Room): Promise<Attempt[]> {
  const { home } = context;
  const attempts: Attempt[] = [];
  downFile(home, room.name).remove();
  const missing = (await observe(home, listMembers(home, room.name)))
    .filter(
      ({ member, session }) => session.lost || needsRestart(session) || member.intent === 'down',
    )
    .map(({ member }) => member);
  // A broken team file must not keep the lead and the workers down.
  const seats = await seatNames(context, room.name).catch((error): string[] => {
    attempts.push({ room: room.name, member: 'seats', failure: explain(error) });
    return [];
  });
  const others = missing.filter(({ name }) => !seats.includes(name));
  // The lead comes last, so that the roster that it is given is whole.
  const inOrder = [...seats.map((name) => seat(home, room.name, name)), ...others].sort(
    (a, b) => Number(a.role === 'lead') - Number(b.role === 'lead'),
  );
  for (const member of inOrder) {
    // A start takes a while, and those who are back already may have finished the work.
    if (!hasWork(await loadRoom(home, room.name), member)) continue;
    attempts.push(await attempt(room.name, member.name, resume(context, member)));
  }
  requestSweep(context);
  return attempts;
}

function hasWork(room: Room, member: Member): boolean {
  const item = itemIn(room, labelOf(member));
  return isActive(room) && (member.role !== 'worker' || (item !== undefined && isOpen(item)));
}
