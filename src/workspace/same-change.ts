// Whether a change that was made again on a newer base is still the one that the owner saw.
import { git } from '../base/git.ts';
import { askGit, diffNames, treeOf } from './refs.ts';

/** A change, as the commit that has it and the commit of the base that it is compared with. */
export type CommitPair = { commit: string; baseCommit: string };

/**
 * True when git alone would have made `now` from `seen`. After a conflict, it must add and remove
 * the very same lines, and may differ only in files that the base changed.
 */
export async function isSameChange(
  repo: string,
  seen: CommitPair,
  now: CommitPair,
): Promise<boolean> {
  const [merged, tree] = await Promise.all([
    askGit(repo, ['merge-tree', '--write-tree', seen.commit, now.baseCommit]),
    treeOf(repo, now.commit),
  ]);
  if (merged === tree) return true;
  const [differing, changedByBase, before, after] = await Promise.all([
    diffNames(repo, [seen.commit, now.commit]),
    diffNames(repo, [seen.baseCommit, now.baseCommit]),
    changedLines(repo, seen),
    changedLines(repo, now),
  ]);
  const excused = new Set(changedByBase);
  return before === after && differing.every((file) => excused.has(file));
}

/** The patch without its context, line numbers and blob ids, which all move with the base. */
async function changedLines(repo: string, { baseCommit, commit }: CommitPair): Promise<string> {
  const patch = await git(repo, ['diff-tree', '-r', '-U0', '--binary', baseCommit, commit, '--']);
  return patch.replace(/^(?:@@|index) .*\n/gm, '');
}
