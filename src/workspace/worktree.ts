// Makes and removes members' worktrees.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { listFolder, realPath } from '../base/files.ts';
import { DETACHED, git, tryGit } from '../base/git.ts';
import { checkoutsOf, memberCheckout, uncommittedIn } from './checkouts.ts';
import { gitCryptSettings, keepSettings } from './git-crypt.ts';
import { interruptibly } from './interrupt.ts';
import { branchOf, type Workspace, worktreePath } from './layout.ts';
import { commitOf, headRef, makeBranch, tipOf } from './refs.ts';
import { withRepoLock } from './repo.ts';
import { lastLine } from './script.ts';
import { isSetUp, type SetUpOptions, setUp } from './set-up.ts';

/** A worktree is locked with this reason until its checkout is complete, to spot a half-made one. */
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
      // With the expected commit given, git keeps a branch that has moved since.
      if (!oldTip) await tryGit(repo, ['update-ref', '-d', headRef(branch), start], DETACHED);
    };
    try {
      if (!oldTip) await makeBranch(repo, branch, start);
      const { path, isNew } = await ensureWorktree(workspace, member, [branch]);
      if (isNew) made = path;
      if (!isMirror && !(await isSetUp(path))) await setUp(workspace, path, { ...options, signal });
      if (signal.aborted) refuse('The set-up was interrupted. Run the command again.');
      const asMade = made && (await headAndChanges(made));
      const undo = async () => {
        if (made && (await headAndChanges(made)) === asMade) await remove();
      };
      return { path, branch, undo };
    } catch (error) {
      await remove();
      throw error;
    }
  });
}

async function headAndChanges(worktree: string): Promise<string> {
  return JSON.stringify(await Promise.all([commitOf(worktree, 'HEAD'), uncommittedIn(worktree)]));
}

/** Finds the worktree, or adds it with `checkout` as the last arguments of `git worktree add`. */
export function ensureWorktree(
  workspace: Workspace,
  member: string,
  checkout: string[],
): Promise<{ path: string; isNew: boolean }> {
  const { repo } = workspace;
  return withRepoLock(repo, async () => {
    const path = worktreePath(workspace, member);
    const checkouts = await checkoutsOf(repo, path);
    const known = memberCheckout(checkouts, workspace, member);
    if (known?.exists && known.locked !== HALF_MADE) return { path: known.path, isNew: false };
    if (known?.locked === HALF_MADE) await removeWorktree(repo, known.path);

    const name = branchOf(workspace, member);
    const taken = checkouts.find((other) => other !== known && other.branch === name);
    if (taken) refuse(`${name} is checked out in ${taken.path}. Switch to another branch there.`);
    if (listFolder(path).length > 0) {
      refuse(`${path} is in the way of a new worktree. Move it elsewhere, then try again.`);
    }
    // Last, since this record is what `git worktree repair` needs.
    if (known && known.locked !== HALF_MADE) await git(repo, ['worktree', 'remove', known.path]);
    await addWorktree(workspace, path, checkout);
    return { path: realPath(path), isNew: true };
  });
}

async function addWorktree({ repo, show }: Workspace, path: string, checkout: string[]) {
  const add = ['worktree', 'add', '-q', '--lock', '--reason', HALF_MADE, path, ...checkout];
  const settings = await gitCryptSettings(repo);
  const config = settings.map((setting) => setting.join('='));
  const { ok, code, stderr } = await tryGit(repo, add, { config });
  if (!ok) {
    // Git removes a checkout that failed, so one that is still there is whole.
    if (code === null || !existsSync(join(path, '.git'))) {
      await tryGit(repo, ['worktree', 'remove', '--force', '--force', path]);
      refuse(`git could not make ${path}: ${stderr.trim() || 'it was interrupted.'}`);
    }
    // Hooks often need what only the bootstrap installs.
    show(`warning: the post-checkout hook failed in ${path}. ${lastLine(stderr)}`.trim());
  }
  await keepSettings(path, settings);
  await git(repo, ['worktree', 'unlock', path]);
}

/** Removes the worktree at exactly this path, with whatever is in it. */
export async function removeWorktree(repo: string, path: string): Promise<void> {
  rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  await tryGit(repo, ['worktree', 'remove', '--force', '--force', path]);
}
