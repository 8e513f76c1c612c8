// What rooms remembers of each member between processes. Whether it is alive is never stored.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, readState, writeState } from '../base/files.ts';
import { isLocked, withLock } from '../base/locks.ts';
import { lockFile, type Paths, roomState } from '../base/paths.ts';
import type { MemberRole } from '../room/activity.ts';
import type { Seed } from './environment.ts';

export type Intent =
  /** Meant to be running, so its absence is a crash or a reboot. */
  | 'run'
  /** Waits for a slot under the worker cap. */
  | 'queued'
  /** Ended by itself or by another agent. A message may start it again. */
  | 'ended'
  /** Stopped by `rooms down`, until `rooms up`. */
  | 'down'
  /** Stopped by the owner. Nothing starts it but a command that names it. */
  | 'stopped';

/** What was asked for on the command line. It holds at every later start. */
export type Choices = {
  repo?: string;
  base?: string;
  cwd?: string;
  tier?: string;
  model?: string;
  effort?: string;
  permissionMode?: string;
  backend?: string;
  target?: string;
  title?: string;
  brief?: string;
};

export type Conversation = {
  id: string;
  transcript?: string;
  /** The agent's process, where it runs. */
  pid?: number;
  /** The launch in which it last reported, for a session that rooms started. */
  launch?: string;
  seenAt: number;
  /** When its process left it, as `/clear` does on the way to the next one. */
  leftAt?: number;
};

export type Member = {
  room: string;
  name: string;
  role: MemberRole;
  intent: Intent;
  backend: string;
  target: string;
  socket?: string;
  cwd: string;
  choices: Choices;
  /** The latest start. Absent for a conversation that rooms did not start. */
  launch?: { id: string; at: number; hasPrompt: boolean; oneShot?: boolean };
  conversation?: Conversation;
  /** A start is being prepared. True only while its process holds the launch lock. */
  settingUp?: boolean;
  /** Launched by a `spawn` that has yet to say so on the item. */
  unrecorded?: boolean;
  queuedAt?: number;
  /** To be ended once its turn is over. */
  leaving?: boolean;
  /** A worker that ends turns without reporting is reminded, and then counts as silent. */
  unreported?: 'reminded' | 'silent';
  /** How many times in a row messages have kept its turn going. */
  continued?: number;
  /** The last warning about its time cap that the lead was sent. */
  overrun?: string;
  /** The launch whose loss the room has been told of. */
  mourned?: string;
  limit?: { since: number; announced?: boolean };
  limitedMs?: number;
  /** Automatic starts and rings since it last read its messages, for back-off. */
  retries?: { count: number; at: number; cause?: string };
};

export type MemberKey = Pick<Member, 'room' | 'name'>;

const PLAIN_NAME = /^[a-z0-9][\w-]*$/;

function memberFile(paths: Paths, { room, name }: MemberKey): string {
  return roomState(paths, room, 'sessions', `${name}.json`);
}

export function readMember(paths: Paths, room: string, name: string): Member | undefined {
  if (!PLAIN_NAME.test(room) || !PLAIN_NAME.test(name)) return undefined;
  return readState<Member>(memberFile(paths, { room, name }));
}

/** A room's members, the lead first. With no room, every room's. */
export function listMembers(paths: Paths, room?: string): Member[] {
  if (room === undefined) {
    const rooms = listFolder(join(paths.state, 'rooms')).sort();
    return rooms.flatMap((each) => listMembers(paths, each));
  }
  return listFolder(roomState(paths, room, 'sessions'))
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => readMember(paths, room, file.slice(0, -'.json'.length)) ?? [])
    .sort(
      (a, b) =>
        Number(b.role === 'lead') - Number(a.role === 'lead') ||
        a.name.localeCompare(b.name, 'en', { numeric: true }),
    );
}

function withMemberFile<Result>(paths: Paths, key: MemberKey, work: () => Result): Promise<Result> {
  return withLock(lockFile(paths, 'session', key.room, key.name), work);
}

export function saveMember(paths: Paths, member: Member): Promise<void> {
  return withMemberFile(paths, member, () => writeState(memberFile(paths, member), member));
}

/** Changes some fields of the member as it is now. One that has gone stays gone. */
export function updateMember(
  paths: Paths,
  key: MemberKey,
  change: Partial<Member> | ((current: Member) => Partial<Member>),
): Promise<Member | undefined> {
  return withMemberFile(paths, key, () => {
    const current = readMember(paths, key.room, key.name);
    if (!current) return undefined;
    const next = { ...current, ...(typeof change === 'function' ? change(current) : change) };
    if (JSON.stringify(next) !== JSON.stringify(current)) writeState(memberFile(paths, key), next);
    return next;
  });
}

export function forgetMember(paths: Paths, key: MemberKey): Promise<void> {
  return withMemberFile(paths, key, () => rmSync(memberFile(paths, key), { force: true }));
}

/** Held for a whole start or stop, so that a member never runs twice. */
export function launchLock(paths: Paths, { room, name }: MemberKey): string {
  return lockFile(paths, 'launch', room, name);
}

export function isBeingStarted(paths: Paths, member: Member): boolean {
  return member.settingUp === true && isLocked(launchLock(paths, member));
}

/** Present from `rooms down` until something is started by hand. Nothing starts by itself meanwhile. */
export function downMarker(paths: Paths, room: string): string {
  return roomState(paths, room, 'down');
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
  return member?.launch && member.launch.id === seed?.launch ? member : undefined;
}

/** It was stopped on purpose, so only a command brings it back. */
export function staysStopped({ intent }: Member): boolean {
  return intent === 'stopped' || intent === 'down';
}
