// Moves a branch forward without harming a checkout that has it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { ifExists } from '../base/files.ts';
import { DETACHED, git } from '../base/git.ts';
import { listed } from '../base/text.ts';
import { checkoutsOf, uncommittedIn } from './checkouts.ts';
import { fastForward, putBack } from './fast-forward.ts';
import type { Branch } from './integration.ts';
import { diffNames, headRef, ignoredAmong, tipOf } from './refs.ts';
import { gitFolder } from './repo.ts';
import { operationUnderWay } from './under-way.ts';

/** Moves `branch` from its known tip to a descendant, files and all where it is checked out. */
export async function advance(repo: string, branch: Branch, to: string): Promise<void> {
  if (branch.tip === to) return;
  const checkout = await checkoutToMove(repo, branch, to);
  if ((await tipOf(repo, branch.name)) !== branch.tip) {
    refuse(`${branch.name} moved meanwhile, so it was left alone. Try again.`, 'changed');
  }
  if (checkout) return fastForward(checkout, branch.tip, to);
  await git(repo, ['update-ref', '-m', 'rooms', headRef(branch.name), to, branch.tip], DETACHED);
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
  if (path) await requireClear(path, branch.tip, to);
  return path;
}

async function requireClear(checkout: string, from: string, to: string): Promise<void> {
  const operation = operationUnderWay(await gitFolder(checkout));
  if (operation) {
    refuse(`${operation} is under way in ${checkout}. Finish or abort that, then try again.`);
  }
  await putBack(checkout);
  const changing = new Set(await diffNames(checkout, [from, to]));
  const inTheWay = (await uncommittedIn(checkout)).filter((file) => changing.has(file));
  if (inTheWay.length > 0) {
    refuse(
      `Uncommitted changes to ${listed(inTheWay)} in ${checkout} are in the way. Commit them or run \`git stash -u\`, then try again.`,
    );
  }
  const present = [...changing].filter((file) => existsSync(join(checkout, file)));
  const ignored = await ignoredAmong(checkout, present);
  if (ignored.length > 0) {
    refuse(
      `This would overwrite the ignored ${listed(ignored)} in ${checkout}. Move yours aside, then try again.`,
    );
  }
}

async function isRebasing(checkout: string, branch: string): Promise<boolean> {
  const folder = await gitFolder(checkout);
  return ['rebase-merge', 'rebase-apply'].some((kind) => {
    const name = ifExists(() => readFileSync(join(folder, kind, 'head-name'), 'utf8'));
    return name?.trim() === headRef(branch);
  });
}
