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
