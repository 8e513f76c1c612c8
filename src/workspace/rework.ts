// What changed in a piece of work since it was reviewed, without what its base brought meanwhile.
import { git, tryGit } from '../base/git.ts';
import type { Range } from './diff.ts';
import { commitOf, contains } from './refs.ts';

export type Rework = {
  /** It may start at a tree. */
  range: Range;
  /**
   * - `conflicts`: the reviewed work clashes with the new base, so the start has conflict markers.
   * - `mixed`: this git cannot merge without a checkout, so the base's changes are in the range.
   */
  flaw?: 'conflicts' | 'mixed';
};

/** The commits that are made here are on no branch, and need no one's name. */
const NOBODY = ['user.name=rooms', 'user.email=rooms@localhost'];

/** Undefined once git has discarded the reviewed commit. */
export async function reworkSince(
  repo: string,
  [oldBase, reviewed]: Range,
  [base, tip]: Range,
): Promise<Rework | undefined> {
  if (!(await commitOf(repo, reviewed))) return undefined;
  if (base === oldBase) return { range: [reviewed, tip] };
  if (await contains(repo, base, reviewed)) return { range: [base, tip] };

  // Replays the reviewed work on the new base. Giving both sides the old base as their parent does
  // what `--merge-base` does from git 2.40.
  const onOldBase = (commit: string) =>
    git(repo, ['commit-tree', '--no-gpg-sign', '-p', oldBase, '-m', '.', `${commit}^{tree}`], {
      config: NOBODY,
    });
  const sides = await Promise.all([base, reviewed].map(onOldBase));
  const { code, stdout } = await tryGit(repo, ['merge-tree', '--write-tree', ...sides]);
  const [tree] = stdout.split('\n');
  if (!tree || (code !== 0 && code !== 1)) return { range: [reviewed, tip], flaw: 'mixed' };
  return { range: [tree, tip], flaw: code === 1 ? 'conflicts' : undefined };
}
