// What follows from `set` or `edit` changing a brief's branch or repos.
import type { Context } from '../change/context.ts';
import { loadRoom } from '../room/load.ts';
import { addChoice, codeBranchOf } from './choices.ts';
import { withdrawStaleBranchCards } from './code-branch.ts';
import { adoptEarlierRoom } from './earlier-room.ts';
import { followMovedRepos } from './moved-repo.ts';

/** Runs an edit of any record. A branch that the owner names in this way is chosen. */
export async function followingBrief<Result>(
  context: Context,
  { room: name, id }: { room: string; id: string },
  edit: () => Promise<Result>,
): Promise<Result> {
  if (id !== 'BRIEF') return edit();
  const { home, actor } = context;
  const before = await loadRoom(home, name);
  await adoptEarlierRoom(home, before);
  const result = await edit();
  const after = await loadRoom(home, name);
  const branch = codeBranchOf(after.brief);
  if (branch && branch !== codeBranchOf(before.brief) && actor.kind === 'owner') {
    addChoice(home, name, 'branches', branch);
  }
  await withdrawStaleBranchCards(context, after);
  await followMovedRepos(context, before, after);
  return result;
}
