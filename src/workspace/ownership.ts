// Which checkouts are the owner's and which are rooms', read from git's files without running git.

import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ifExists, listFolder } from '../base/files.ts';
import { setUpFile } from '../state/files/workspace.ts';

const read = (...path: string[]) => ifExists(() => readFileSync(join(...path), 'utf8').trim());

export function wasSetUpByRooms(linkedWorktree: string): boolean {
  const folder = read(linkedWorktree, '.git')?.replace('gitdir: ', '');
  return folder !== undefined && setUpFile(resolve(linkedWorktree, folder)).exists();
}

/**
 * Where the owner's files are: the repo itself, unless it is bare. Then it is the owner's worktree
 * that is on the default branch, or else the one named after that branch.
 */
export function mainCheckout(repo: string): string {
  const shared = existsSync(join(repo, '.git/HEAD')) ? join(repo, '.git') : repo;
  const isBare =
    shared === repo
      ? !existsSync(join(repo, '.git'))
      : /^\s*bare = true/m.test(read(shared, 'config') ?? '');
  if (!isBare) return repo;
  const owners = listFolder(join(shared, 'worktrees')).flatMap((name) => {
    const folder = join(shared, 'worktrees', name);
    const link = resolve(folder, read(folder, 'gitdir') ?? 'gitdir');
    const isOwners = existsSync(link) && !setUpFile(folder).exists();
    return isOwners ? { path: dirname(link), head: read(folder, 'HEAD') } : [];
  });
  const usual = owners.length > 0 ? read(shared, 'HEAD') : undefined;
  const main =
    owners.find(({ head }) => head === usual) ??
    owners.find(({ path }) => basename(path) === basename(usual ?? ''));
  return main?.path ?? repo;
}
