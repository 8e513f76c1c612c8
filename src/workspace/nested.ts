// Finds work in repos nested inside a worktree, which removing the worktree would lose.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { uncommittedIn } from './checkouts.ts';
import { askGit } from './refs.ts';

/** The reflog tells a commit made here from one that was only fetched by its id. */
const SAY_IF_UNPUSHED = `
  if [ -n "$(git rev-list -n 1 HEAD --branches --not --remotes --)" ] &&
    git log -g --format=%gs HEAD -- | grep -Eq '^(commit|merge|rebase|cherry-pick|revert|am|pull)'
  then printf '%s\\n' "$displaypath"; fi`;

/** Each worktree has its own clone of a submodule, so these commits are nowhere else. */
export async function unpushedSubmodules(worktree: string): Promise<string[]> {
  if (!existsSync(join(worktree, '.gitmodules'))) return [];
  const each = ['submodule', 'foreach', '--quiet', '--recursive', SAY_IF_UNPUSHED];
  return (await askGit(worktree, each))?.split('\n') ?? [];
}

/** Submodules with unpushed or uncommitted work, and untracked repos. */
export async function nestedWorkIn(worktree: string, uncommitted: string[]): Promise<string[]> {
  const found = new Set(await unpushedSubmodules(worktree));
  for (const path of uncommitted) {
    const folder = join(worktree, path);
    if (!existsSync(join(folder, '.git'))) continue;
    const hasOwnHistory = statSync(join(folder, '.git')).isDirectory();
    if (hasOwnHistory || (await uncommittedIn(folder)).length > 0) found.add(path);
  }
  return [...found];
}
