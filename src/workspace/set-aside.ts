// Renames a deleted room's branches and worktrees, so that a new room can use their names.
import { existsSync, readdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listFolder } from '../base/files.ts';
import { DETACHED, git } from '../base/git.ts';
import { checkoutsOf, memberCheckout } from './checkouts.ts';
import { branchOf, type RoomRepo, TRIAL } from './layout.ts';
import { askGit, branchTips } from './refs.ts';
import { gitFolder, withRepoLock } from './repo.ts';
import { removeWorktree } from './worktree.ts';

/**
 * `rooms/shop/t01` becomes `rooms/shop<suffix>/t01`, and its worktree's folder gets the suffix too.
 * Uncommitted files move with the folder. Says whether there was anything to set aside.
 */
export async function setAside(roomRepo: RoomRepo, suffix: string): Promise<boolean> {
  const { repo, room } = roomRepo;
  const prefix = branchOf(roomRepo, '');
  const branches = [...(await branchTips(repo, prefix)).keys()];
  if (branches.length === 0) return false;
  await withRepoLock(repo, async () => {
    const checkouts = await checkoutsOf(repo);
    const trial = memberCheckout(checkouts, roomRepo, TRIAL);
    if (trial) await removeWorktree(repo, trial.path);
    for (const branch of branches) {
      const member = branch.slice(prefix.length);
      // The folder goes first: after a crash, the branch is what says that there is more to do.
      const checkout = memberCheckout(checkouts, roomRepo, member);
      if (checkout) await moveWorktree(repo, checkout.path, checkout.path + suffix);
      const renamed = branchOf({ repo, room: room + suffix }, member);
      await git(repo, ['branch', '--move', branch, renamed], DETACHED);
    }
  });
  return true;
}

/** Not `git worktree move`, which refuses a worktree that is locked or has submodules. */
async function moveWorktree(repo: string, from: string, to: string): Promise<void> {
  if (listFolder(from).length === 0) return removeWorktree(repo, from);
  renameSync(from, to);
  await git(repo, ['worktree', 'repair', to], DETACHED);

  // Each submodule's config names its folder, and `repair` leaves that as it was.
  const modules = join(await gitFolder(to), 'modules');
  const files = existsSync(modules)
    ? readdirSync(modules, { recursive: true, encoding: 'utf8' })
    : [];
  for (const file of files.filter((name) => basename(name) === 'config')) {
    const setting = ['config', '--file', join(modules, file), 'core.worktree'];
    const folder = await askGit(repo, setting);
    const moved = folder?.replace(`/${basename(from)}/`, () => `/${basename(to)}/`);
    if (moved) await git(repo, [...setting, moved], DETACHED);
  }
}
