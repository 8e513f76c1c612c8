// An item's work counts only once it is on the item's branch. These run git, so call them before
// taking the room's lock.
import { refuse } from '../base/errors.ts';
import { listed } from '../base/text.ts';
import type { Context } from '../change/context.ts';
import { reposIn } from '../project/own-room.ts';
import { fetchRemoteWork } from '../remote/targets/sync.ts';
import type { FetchOptions } from '../remote/targets/worktree.ts';
import { asKind, loadRecord } from '../room/load.ts';
import { looseWorkOf } from '../workspace/checkouts.ts';
import { branchOf } from '../workspace/layout.ts';

export async function requireCommitted(
  context: Context,
  room: string,
  id: string,
  options?: FetchOptions,
): Promise<void> {
  const { home } = context;
  const brief = asKind(await loadRecord(home, room, 'BRIEF'), 'brief');
  const uncommittedOnTarget = await fetchRemoteWork(context, room, id, options);
  if (uncommittedOnTarget) return refuseUncommitted(id, uncommittedOnTarget);
  for (const repo of reposIn(home, brief)) {
    const { files, strayHead } = await looseWorkOf({ repo, room }, id);
    refuseUncommitted(id, files);
    if (!strayHead) continue;
    const branch = branchOf({ repo, room }, id);
    refuse(
      `${id}'s worktree has commits that are not on ${branch}. Run \`git switch ${branch} && git merge ${strayHead}\` there.`,
    );
  }
}

/** For `set` and `edit`, which finish an item by giving it another state. */
export async function requireCommittedFor(
  context: Context,
  { room, id }: { room: string; id: string },
  typedState = '',
): Promise<void> {
  const state = typedState.trim().toLowerCase();
  if (state !== 'done' && state !== 'review') return;
  const record = await loadRecord(context.home, room, id);
  if (record.kind === 'item' && record.state !== state) await requireCommitted(context, room, id);
}

function refuseUncommitted(id: string, files: string[]): void {
  if (files.length === 0) return;
  refuse(
    `${id}'s worktree has uncommitted changes: ${listed(files, 'and', 12)}. Commit or remove them first.`,
  );
}
