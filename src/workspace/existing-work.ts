// The branch that `rooms do --from` starts from.
import { refuse } from '../base/errors.ts';
import { didYouMean, plural } from '../base/text.ts';
import { checkoutsOf, uncommittedIn } from './checkouts.ts';
import type { Branch } from './integration.ts';
import { askGit, branchTips, commitOf, remoteNames, tipOf } from './refs.ts';

/** A local branch, else any commit, else a remote's branch of that name. */
export async function existingWork(repo: string, name: string, base: Branch): Promise<string> {
  let commit = (await tipOf(repo, name)) ?? (await commitOf(repo, name));
  for (const remote of commit ? [] : await remoteNames(repo)) {
    commit ??= await commitOf(repo, `refs/remotes/${remote}/${name}`);
  }
  if (!commit) {
    const hint = didYouMean(name, (await branchTips(repo)).keys());
    refuse(`${repo} has no branch "${name}".${hint || ' Fetch it, or check --from.'}`, 'not_found');
  }
  if (!(await askGit(repo, ['merge-base', commit, base.tip]))) {
    refuse(`${name} shares no history with ${base.name}, so it could not land. Check --from.`);
  }
  return commit;
}

/** Says what a checkout of the branch holds that a job started from it will not have. */
export async function leftBehindOn(repo: string, branch: string): Promise<string | undefined> {
  const checkout = (await checkoutsOf(repo)).find((each) => each.exists && each.branch === branch);
  const files = checkout ? await uncommittedIn(checkout.path) : [];
  if (files.length === 0) return undefined;
  return `The job starts without the ${plural(files.length, 'uncommitted file')} in ${checkout?.path}.`;
}
