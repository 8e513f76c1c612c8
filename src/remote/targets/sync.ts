// What merging and pruning call for every member. For one that works on this machine, each
// function costs one look at a file and loads no more code.
import { existsSync } from 'node:fs';
import type { Context } from '../../change/context.ts';
import { type FetchOptions, remoteWorktreeOf } from './worktree.ts';

/** Fetches the member's branch, and gives the files that are not committed on its target. */
export async function fetchRemoteWork(
  context: Context,
  room: string,
  member: string,
  options: FetchOptions = {},
): Promise<string[] | undefined> {
  const remote = remoteWorktreeOf(context.home, room, member);
  return remote && (await import('./mirror.ts')).updateMirror(context, remote, options);
}

/** Puts the member's worktree on its target at a commit. Says whether it has such a worktree. */
export async function moveRemoteWork(
  context: Context,
  room: string,
  member: string,
  commit: string,
): Promise<boolean> {
  const remote = remoteWorktreeOf(context.home, room, member);
  if (remote) await (await import('./mirror.ts')).moveOnTarget(context, remote, commit);
  return remote !== undefined;
}

/** Once its mirror has gone, removes the worktree on the target, unless that holds more work. */
export async function removeRemoteWorktree(
  context: Context,
  room: string,
  member: string,
): Promise<void> {
  const remote = remoteWorktreeOf(context.home, room, member);
  if (!remote || existsSync(remote.mirror)) return;
  await (await import('./mirror.ts')).removeOnTarget(context, remote);
}
