// Git records where each worktree is. This mends those records after folders have been moved.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { DETACHED, git, tryGit } from '../base/git.ts';

/**
 * Reconnects worktrees whose repo has moved, with them or without them, and says whether there
 * were any. `recorded` is where git thinks they are, and `hint` is one more place to look.
 */
export async function repairMoved(
  repo: string,
  recorded: string[],
  hint?: string,
): Promise<boolean> {
  const orphans = recorded.flatMap((was) => {
    const places = existsSync(join(was, '.git')) ? [was] : [...placesNear(repo, was), hint ?? was];
    return places.flatMap((path) => {
      const id = lostRecordOf(path);
      return id ? { was, path, id } : [];
    });
  });
  if (orphans.length === 0) return false;
  const shared = await git(repo, ['rev-parse', '--path-format=absolute', '--git-common-dir']);
  const ours = orphans.filter(({ was, id }) => {
    const record = join(shared, 'worktrees', id);
    return linkIn(join(record, 'gitdir')) === join(was, '.git');
  });
  if (ours.length === 0) return false;
  await tryGit(repo, ['worktree', 'repair', ...new Set(ours.map(({ path }) => path))], DETACHED);
  return true;
}

/** Where a folder would be if it had moved along with the repo, whichever ancestor was moved. */
function placesNear(repo: string, was: string): string[] {
  const steps = was.split(sep);
  const endings = steps.slice(1).map((_, index) => steps.slice(-index - 1).join(sep));
  const places: string[] = [];
  for (let folder = repo; folder !== dirname(folder); folder = dirname(folder)) {
    places.push(...endings.map((ending) => join(folder, ending)));
  }
  return places;
}

/** The name of a worktree's record, if the worktree cannot find it. One that can is in use. */
function lostRecordOf(worktree: string): string | undefined {
  const record = linkIn(join(worktree, '.git'));
  return record && !existsSync(record) ? basename(record) : undefined;
}

/** The path that one of git's link files holds. */
function linkIn(file: string): string | undefined {
  if (!existsSync(file) || !statSync(file).isFile()) return undefined;
  return resolve(dirname(file), readFileSync(file, 'utf8').replace('gitdir: ', '').trim());
}
