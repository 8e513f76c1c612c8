// Which repo a folder belongs to.

import { dirname } from 'node:path';
import { refuse } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { git, tryGit } from '../base/git.ts';
import { withLock } from '../base/locks.ts';
import { locks } from '../state/locks.ts';

const ABSOLUTE_PATHS = ['rev-parse', '--path-format=absolute'];
const REPO_LOCK_TIMEOUT_MS = 600_000;

/** The main checkout's real path: the same for subfolders, symlinks and linked worktrees. */
export async function findRepo(path: string): Promise<string | undefined> {
  const found = await tryGit(path, [
    ...ABSOLUTE_PATHS,
    '--git-dir',
    '--git-common-dir',
    '--show-toplevel',
  ]);
  if (found.stderr.includes('dubious ownership')) {
    refuse(`git does not trust ${path}, which another user owns. Add it to git's safe.directory.`);
  }
  const [own, shared, top] = found.stdout.split('\n');
  if (!own || !shared) return undefined;
  if (own === shared && top) return realPath(top);
  if (shared.endsWith('/.git')) return realPath(dirname(shared));
  // A submodule's git folder names its checkout. A bare repo has none, so its own path is used.
  const checkout = await tryGit(shared, [...ABSOLUTE_PATHS, '--show-toplevel']);
  return realPath(checkout.ok ? checkout.stdout : shared);
}

export async function repoOf(path: string): Promise<string> {
  return (
    (await findRepo(path)) ??
    refuse(`${realPath(path)} is not a git repo. Run \`git init\` there, or name one with --repo.`)
  );
}

/** The folder where git keeps what belongs to one worktree alone. It is removed with the worktree. */
export function gitFolder(worktree: string): Promise<string> {
  return git(worktree, [...ABSOLUTE_PATHS, '--git-dir']);
}

/** Git fails rather than waits when two processes add worktrees or write its config at once. */
export async function withRepoLock<Result>(
  repo: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const shared = await git(repo, [...ABSOLUTE_PATHS, '--git-common-dir']);
  return withLock(locks.repo(shared), work, REPO_LOCK_TIMEOUT_MS);
}
