import { join } from 'node:path';
import { realPath } from '../base/files.ts';
import { sha256 } from '../base/hash.ts';
import type { Paths } from '../base/paths.ts';

function homeHash(paths: Paths): string {
  return sha256(realPath(paths.root)).slice(0, 6);
}

/** `rooms/export/t01`. Any home but the default adds its hash, so two homes never collide. */
export function sessionName(paths: Paths, room: string, member: string): string {
  const isDefault = realPath(paths.root) === realPath(join(paths.user, 'rooms'));
  return `${isDefault ? 'rooms' : `rooms-${homeHash(paths)}`}/${room}/${member}`;
}

/** What marks a pane as this member's, even after its session is renamed. */
export function paneTag(paths: Paths, room: string, member: string): string {
  return `rooms:${homeHash(paths)}:${room}:${member}`;
}
