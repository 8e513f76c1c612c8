// Makes and removes members' worktrees.
import { rmSync } from 'node:fs';
import { refuse } from '../base/errors.ts';
import { listFolder, realPath } from '../base/files.ts';
import { git, TO_ITS_END, tryGit } from '../base/git.ts';
import { checkoutsOf, memberCheckout, uncommittedIn } from './checkouts.ts';
import { interruptibly } from './interrupt.ts';
import { branchOf, type Site, type Workspace, worktreePath } from './layout.ts';
import { commitOf, headRef, tipOf } from './refs.ts';
import { withRepoLock } from './repo.ts';
import { isSetUp, type SetUpOptions, setUp } from './set-up.ts';

/** Git keeps this lock on a worktree until its checkout is whole, so a half-made one is known. */
const HALF_MADE = 'rooms-is-making-it';

export type ReadyWorktree = {
  path: string;
  branch: string;
  /** Removes what this call made, unless work has been done in it since. */
  undo(): Promise<void>;
};

/**
 * A member's worktree on its own branch, set up. One that exists is kept as it is. A mirror, of
 * work done on another machine, is not set up, since nothing runs in it.
 */
export function readyWorktree(
  workspace: Workspace,
  member: string,
  { start, isMirror, ...options }: SetUpOptions & { start: string; isMirror?: boolean },
): Promise<ReadyWorktree> {
  const { repo } = workspace;
  const branch = branchOf(workspace, member);
  return interruptibly(async (signal) => {
    const oldTip = await tipOf(repo, branch);
    let made: string | undefined;
    const remove = async () => {
      if (made) await removeWorktree(repo, made);
      // Naming the old value spares a branch that has gained a commit.
      if (!oldTip) await tryGit(repo, ['update-ref', '-d', headRef(branch), start], TO_ITS_END);
    };
    try {
      if (!oldTip) await git(repo, ['update-ref', headRef(branch), start, ''], TO_ITS_END);
      const { path, isNew } = await ensureWorktree(workspace, member, [branch]);
      if (isNew) made = path;
      if (!isMirror && !(await isSetUp(path))) await setUp(workspace, path, { ...options, signal });
      if (signal.aborted) refuse('The set-up was interrupted. Run the command again.');
      const asMade = made && (await glance(made));
      const undo = async () => {
        if (made && (await glance(made)) === asMade) await remove();
      };
      return { path, branch, undo };
    } catch (error) {
      await remove();
      throw error;
    }
  });
}

async function glance(worktree: string): Promise<string> {
  return JSON.stringify(await Promise.all([commitOf(worktree, 'HEAD'), uncommittedIn(worktree)]));
}

/** Finds the worktree, or adds it with `checkout` as the last arguments of `git worktree add`. */
export function ensureWorktree(
  site: Site,
  member: string,
  checkout: string[],
): Promise<{ path: string; isNew: boolean }> {
  const { repo } = site;
  return withRepoLock(repo, async () => {
    const known = memberCheckout(await checkoutsOf(repo), site, member);
    if (known?.exists && known.locked !== HALF_MADE) return { path: known.path, isNew: false };
    if (known?.locked === HALF_MADE) await removeWorktree(repo, known.path);
    else if (known) await git(repo, ['worktree', 'remove', known.path]);

    const path = worktreePath(site, member);
    if (listFolder(path).length > 0) {
      refuse(`${path} is in the way of a new worktree. Move it elsewhere, then try again.`);
    }
    try {
      await git(repo, [
        'worktree',
        'add',
        '-q',
        '--lock',
        '--reason',
        HALF_MADE,
        path,
        ...checkout,
      ]);
      await git(repo, ['worktree', 'unlock', path]);
    } catch (error) {
      // A failing post-checkout hook leaves the worktree in place.
      await tryGit(repo, ['worktree', 'remove', '--force', '--force', path]);
      throw error;
    }
    return { path: realPath(path), isNew: true };
  });
}

/** Removes the worktree at exactly this path, with whatever is in it. */
export async function removeWorktree(repo: string, path: string): Promise<void> {
  rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  await tryGit(repo, ['worktree', 'remove', '--force', '--force', path]);
}
