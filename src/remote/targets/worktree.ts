// A member that works on a target has a worktree there, and a mirror of it on the host.
import { readState } from '../../base/files.ts';
import { type Paths, roomState } from '../../base/paths.ts';

export type RemoteWorktree = {
  room: string;
  name: string;
  target: string;
  branch: string;
  integration: string;
  /** Here. */
  repo: string;
  mirror: string;
  /** There. */
  clone: string;
  worktree: string;
  /** The branch's commit when both sides last agreed. */
  agreed: string;
  /** Whether any of its work has come back yet. */
  hasReturned?: boolean;
  /** The integration branch's commit when it was last sent. */
  sent?: string;
};

export type FetchOptions = {
  /** When the target does not answer, warns and makes do with the work that came back before. */
  orLastCopy?: boolean;
};

export function remoteWorktreeFile(paths: Paths, room: string, member: string): string {
  return roomState(paths, room, 'away', `${member.toLowerCase()}.json`);
}

export function remoteWorktreeOf(
  paths: Paths,
  room: string,
  member: string,
): RemoteWorktree | undefined {
  return readState(remoteWorktreeFile(paths, room, member));
}
