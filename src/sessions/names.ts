import { join } from 'node:path';
import { realPath } from '../base/files.ts';
import { sha256 } from '../base/hash.ts';
import type { Paths } from '../base/paths.ts';

function homeMark(paths: Paths): string {
  return sha256(realPath(paths.root)).slice(0, 6);
}

/** `rooms/export/t01`. Another home than the default adds a mark, so two homes never collide. */
export function sessionName(paths: Paths, room: string, member: string): string {
  const isDefault = realPath(paths.root) === realPath(join(paths.user, 'rooms'));
  return `${isDefault ? 'rooms' : `rooms-${homeMark(paths)}`}/${room}/${member}`;
}

/** What marks a pane as this member's, even after its session is renamed. */
export function paneTag(paths: Paths, room: string, member: string): string {
  return `rooms:${homeMark(paths)}:${room}:${member}`;
}
