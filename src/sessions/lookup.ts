// Finds the member that a command names.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Pane } from '../../tmux/panes.ts';
import { refuse } from '../base/errors.ts';
import { didYouMean } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import { normalId } from '../record/layout.ts';
import { asKind, loadRecord, requireRoom } from '../room/load.ts';
import { ignoringSetUp } from './life.ts';
import { labelOf, listMembers, type Member, readMember } from './member.ts';
import { newMember } from './new-member.ts';
import { isAdopted, type Observation, observeOne } from './observe.ts';
import { requireSeen } from './pane.ts';
import { findMember } from './recover.ts';

const ITEM_MEMBER = /^t\d+$/i;

export type MemberAddress = { room: string; member: string };

export async function requireMember(home: Home, { room, member }: MemberAddress): Promise<Member> {
  await requireRoom(home, room);
  const found = await findMember(home, { room, name: member });
  if (found) return found;
  if (member === 'lead') refuse(`${room} has no lead yet. Start one with \`rooms chat ${room}\`.`);
  if (ITEM_MEMBER.test(member)) {
    const { id } = asKind(await loadRecord(home, room, member), 'item');
    refuse(`${id} has no worker. Start one with \`rooms spawn ${room} ${id}\`.`);
  }
  const names = listMembers(home, room).map(({ name }) => name);
  const hint = didYouMean(member, ['lead', ...names]) || ` \`rooms ls ${room}\` lists them.`;
  return refuse(`No member "${member}" in ${room}.${hint}`, 'not_found');
}

export async function observeMember(home: Home, address: MemberAddress): Promise<Observation> {
  return observeOne(home, await requireMember(home, address));
}

/** Polls until the member passes the test or the time is up, and gives the last observation. */
export async function watchUntil(
  home: Home,
  member: Member,
  test: (observation: Observation) => boolean,
  limitMs: number = Number.POSITIVE_INFINITY,
): Promise<Observation> {
  const deadline = Date.now() + limitMs;
  for (let pause = 80; ; pause = Math.min(pause * 1.2, 500)) {
    const current = readMember(home, member.room, member.name) ?? member;
    // A caller that holds the launch lock passes `ignoringSetUp(member)`. Keep that at each poll.
    const observation = await observeOne(
      home,
      member.settingUp === false ? ignoringSetUp(current) : current,
    );
    if (test(observation) || Date.now() >= deadline) return observation;
    await sleep(Math.min(pause, deadline - Date.now()));
  }
}

/** The member's pane, dead or alive, or the reason that there is none to use. */
export function paneOf({ member, session, pane }: Observation): Pane {
  if (pane) return pane;
  const { room } = member;
  const label = labelOf(member);
  if (isAdopted(member) && session.state !== 'not_open') {
    refuse(
      `${label} runs in a terminal that rooms did not start. Go there, or use \`rooms tell\`.`,
    );
  }
  requireSeen(session);
  if (session.queued)
    refuse(`${label} is queued, and starts when a worker's slot is free and the quota allows.`);
  if (session.state === 'starting') refuse(`${label} is still being set up. Try again shortly.`);
  return refuse(`${label} is not running. Start it with \`rooms up ${room} ${label}\`.`);
}

/** The lead and every item have a state, `not_open`, before they have had a session. */
export async function memberOrVacancy(home: Home, address: MemberAddress): Promise<Member> {
  const { room, member: name } = address;
  await requireRoom(home, room);
  const isVacant =
    (name === 'lead' || ITEM_MEMBER.test(name)) && !(await findMember(home, { room, name }));
  if (!isVacant) return requireMember(home, address);
  if (name !== 'lead') await loadRecord(home, room, name);
  return newMember(home, { room, name }, name === 'lead' ? 'lead' : 'worker');
}

/** A member's name as it is stored: `t01` for `T1`. */
export function normalMemberName(typed: string): string {
  return (ITEM_MEMBER.test(typed) ? normalId(typed) : typed).toLowerCase();
}
