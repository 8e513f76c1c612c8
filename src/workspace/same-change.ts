// Whether a change that was made again on a newer base is still the one that the owner saw.
import { git, tryGit } from '../base/git.ts';
import { diffNames, treeOf } from './refs.ts';

/** A change, as the commit that has it and the commit of the base that it is compared with. */
export type CommitPair = { commit: string; baseCommit: string };

/**
 * True when git alone would have made `now` from `seen`. After a conflict, it must add and remove
 * the very same lines, and may differ only where the conflict was.
 */
export async function isSameChange(
  repo: string,
  seen: CommitPair,
  now: CommitPair,
): Promise<boolean> {
  const [merged, tree] = await Promise.all([
    tryGit(repo, ['merge-tree', '--write-tree', seen.commit, now.baseCommit]),
    treeOf(repo, now.commit),
  ]);
  const [mergedTree = ''] = merged.stdout.split('\n');
  if (merged.ok) return mergedTree === tree;
  if (mergedTree && !(await differsOnlyInConflicts(repo, mergedTree, tree))) return false;
  const [differing, changedByBase, before, after] = await Promise.all([
    diffNames(repo, [seen.commit, now.commit]),
    diffNames(repo, [seen.baseCommit, now.baseCommit]),
    changedLines(repo, seen),
    changedLines(repo, now),
  ]);
  const excused = new Set(changedByBase);
  // A git older than 2.38 gives no tree, so nothing shows where lines belong in a shared file.
  const unplaced = mergedTree ? [] : await diffNames(repo, [seen.baseCommit, seen.commit]);
  if (unplaced.some((file) => excused.has(file))) return false;
  return before === after && differing.every((file) => excused.has(file));
}

const CONFLICT = /^<+ [\da-f]{7,}.*$[\s\S]*?^>+ [\da-f]{7,}.*\r?\n?/m;

/** The same line does something else in another place. `marked` is a tree with conflict markers. */
async function differsOnlyInConflicts(repo: string, marked: string, tree: string) {
  for (const file of await diffNames(repo, [marked, tree])) {
    const [before, after] = await Promise.all(
      [marked, tree].map((it) => tryGit(repo, ['cat-file', 'blob', `${it}:${file}`])),
    );
    if (!before?.ok || !after?.ok) return false;
    if (!fillsGaps(after.stdout, before.stdout.split(CONFLICT))) return false;
  }
  return true;
}

/** Whether the text is these parts in their order, with anything between them. */
function fillsGaps(text: string, [first = '', ...parts]: string[]): boolean {
  const last = parts.pop();
  if (last === undefined) return text === first;
  let end = first.length;
  for (const part of parts) {
    const start = text.indexOf(part, end);
    if (start < 0) return false;
    end = start + part.length;
  }
  return text.startsWith(first) && text.slice(end).endsWith(last);
}

/** The patch without its context, line numbers and blob ids, which all move with the base. */
async function changedLines(repo: string, { baseCommit, commit }: CommitPair): Promise<string> {
  const patch = await git(repo, ['diff-tree', '-r', '-U0', '--binary', baseCommit, commit, '--']);
  return patch.replace(/^(?:@@|index) .*\n/gm, '');
}
