// A member that works on a target has a worktree there, and a mirror of it on the host.

import type { Paths } from '../../base/paths.ts';
import { type RemoteWorktree, remoteWorktreeFile } from '../../state/files/remote.ts';

export type FetchOptions = {
  /** When the target does not answer, warns and uses the last fetched copy. */
  orLastCopy?: boolean;
};

export function remoteWorktreeOf(
  paths: Paths,
  room: string,
  member: string,
): RemoteWorktree | undefined {
  return remoteWorktreeFile(paths, room, member.toLowerCase()).read();
}
