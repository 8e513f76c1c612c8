// Moves a branch forward without harming a checkout that has it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { ifExists } from '../base/files.ts';
import { git, TO_ITS_END } from '../base/git.ts';
import { listed } from '../base/text.ts';
import { checkoutsOf, uncommittedIn } from './checkouts.ts';
import type { Branch } from './integration.ts';
import { gitList, headRef, tipOf } from './refs.ts';
import { gitFolder } from './repo.ts';

/** Without the last two, a user's settings or git's defaults would touch their files. */
const FAST_FORWARD = ['merge', '-q', '--ff-only', '--no-autostash', '--no-overwrite-ignore'];

/** Moves `branch` from its known tip to a descendant, files and all where it is checked out. */
export async function advance(repo: string, branch: Branch, to: string): Promise<void> {
  if (branch.tip === to) return;
  const checkout = await checkoutToMove(repo, branch, to);
  if ((await tipOf(repo, branch.name)) !== branch.tip) {
    refuse(`${branch.name} moved meanwhile, so it was left alone. Try again.`, 'changed');
  }
  const update = ['update-ref', '-m', 'rooms', headRef(branch.name), to, branch.tip];
  // Killing rooms must not leave the files half updated.
  await git(checkout ?? repo, checkout ? [...FAST_FORWARD, to] : update, TO_ITS_END);
}

/** Where the branch is checked out, if anywhere. Refuses when something there is in the way. */
export async function checkoutToMove(
  repo: string,
  branch: Branch,
  to: string,
): Promise<string | undefined> {
  const checkouts = (await checkoutsOf(repo)).filter(({ exists }) => exists);
  for (const { path } of checkouts.filter((checkout) => !checkout.branch)) {
    if (await isRebasing(path, branch.name)) {
      refuse(`${branch.name} is being rebased in ${path}. Finish or abort that, then try again.`);
    }
  }
  const path = checkouts.find((checkout) => checkout.branch === branch.name)?.path;
  if (!path) return undefined;
  const diff = ['diff', '--name-only', '--no-renames', '-z', branch.tip, to, '--'];
  const changing = new Set(await gitList(repo, diff));
  const inTheWay = (await uncommittedIn(path)).filter((file) => changing.has(file));
  if (inTheWay.length > 0) {
    refuse(
      `Uncommitted changes to ${listed(inTheWay)} in ${path} are in the way. Commit or stash them, then try again.`,
    );
  }
  return path;
}

async function isRebasing(checkout: string, branch: string): Promise<boolean> {
  const folder = await gitFolder(checkout);
  return ['rebase-merge', 'rebase-apply'].some((kind) => {
    const name = ifExists(() => readFileSync(join(folder, kind, 'head-name'), 'utf8'));
    return name?.trim() === headRef(branch);
  });
}
