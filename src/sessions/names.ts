import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame } from '../../tmux/attach.ts';
import { realPath } from '../base/files.ts';
import { sha256 } from '../base/hash.ts';
import { returnKeyIn } from '../base/keys.ts';
import type { Paths } from '../base/paths.ts';
import type { Home } from '../record/home.ts';
import type { MemberRole } from '../room/activity.ts';
import type { Member, MemberKey } from './member.ts';

const hashOf = (root: string) => sha256(root).slice(0, 6);
const tagIn = (root: string, room: string, member: string) =>
  `rooms:${hashOf(root)}:${room}:${member}`;

/** `rooms/export/t01`. Any home but the default adds its hash, so two homes never collide. */
export function sessionName(paths: Paths, room: string, member: string): string {
  const root = realPath(paths.root);
  const isDefault = root === realPath(join(paths.user, 'rooms'));
  return `${isDefault ? 'rooms' : `rooms-${hashOf(root)}`}/${room}/${member}`;
}

/** What marks a pane as this member's, even after its session is renamed. */
export function paneTag(paths: Paths, room: string, member: string): string {
  return tagIn(realPath(paths.root), room, member);
}

/** Every tag that the member's pane may have, since the home may have moved after its start. */
export function tagsOf(paths: Paths, member: Member): string[] {
  const former = isOfAnotherHome(paths, member) ? [] : [member.launch?.home ?? paths.root];
  return [realPath(paths.root), ...former].map((root) => tagIn(root, member.room, member.name));
}

/** This home is a copy, and the member's program belongs to the original. */
export function isOfAnotherHome(paths: Paths, { launch }: Member): boolean {
  const former = launch?.home;
  return former !== undefined && existsSync(former) && realPath(former) !== realPath(paths.root);
}

export function keyInTag(tag: string): MemberKey | undefined {
  const [, room, name] = /^rooms:\w+:([a-z0-9][\w-]*):([a-z0-9][\w-]*)$/.exec(tag) ?? [];
  return room && name ? { room, name } : undefined;
}

/** The role of a member that rooms started, when only its name is known. */
export function roleNamed(name: string): MemberRole {
  if (name === 'lead') return 'lead';
  return /^t\d+$/.test(name) ? 'worker' : 'seat';
}

/** What a member's session shows and does around its program. */
export function frameOf(home: Home, { room, name }: MemberKey): Frame {
  return { title: `${room} · ${name}`, returnKey: returnKeyIn(home.config().keys) };
}
