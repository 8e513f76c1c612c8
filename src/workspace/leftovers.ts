// What a member leaves in a repo, and whether it can go without losing work.
import { listFolder } from '../base/files.ts';
import { git, withGit } from '../base/git.ts';
import { listed, plural } from '../base/text.ts';
import { type Checkout, checkoutsOf, memberCheckout, uncommittedIn } from './checkouts.ts';
import { historyOf, isReverted, makeCommit, standingOf } from './commits.ts';
import { baseOf, findIntegration, hasUnlandedWork, readNote } from './integration.ts';
import { branchOf, INTEGRATION, landCheckoutCommit, type RoomRepo, TRIAL } from './layout.ts';
import { nestedWorkIn } from './nested.ts';
import { addsNothing, branchTips, headRef, revParse, tipOf } from './refs.ts';
import { withRepoLock } from './repo.ts';
import { removeWorktree } from './worktree.ts';

export type Leftover = {
  /** An item id, a seat's name, or the integration branch's. */
  member: string;
  worktree?: string;
  branch?: string;
  /** Why it has to stay. */
  kept?: string;
  /** Not even --discard lets it go, since a backup would not be enough. */
  inUse?: boolean;
};

export async function leftoverOf(
  roomRepo: RoomRepo,
  member: string,
): Promise<Leftover | undefined> {
  const checkouts = await checkoutsOf(roomRepo.repo);
  const checkout = memberCheckout(checkouts, roomRepo, member);
  const name = branchOf(roomRepo, member);
  const tip = member === TRIAL ? undefined : await tipOf(roomRepo.repo, name);
  if (!checkout && !tip) return undefined;
  const elsewhere = checkouts.find((other) => other !== checkout && other.branch === name);
  const found = { member, worktree: checkout?.path, branch: tip && name };
  if (member === TRIAL) return found;
  if (elsewhere) return { ...found, kept: `it is checked out in ${elsewhere.path}`, inUse: true };
  if (checkout?.locked !== undefined) return { ...found, kept: 'it is locked', inUse: true };
  if (checkout && !checkout.exists && listFolder(checkout.path).length > 0) {
    return { ...found, kept: 'its .git file is gone; run `git worktree repair`', inUse: true };
  }
  const files = checkout?.exists ? await uncommittedIn(checkout.path) : [];
  const nested = checkout?.exists ? await nestedWorkIn(checkout.path, files) : [];
  if (nested.length > 0) {
    const kept = `no backup can hold the work in ${listed(nested)}; push it from there, or remove it`;
    return { ...found, kept, inUse: true };
  }
  if (files.length > 0) return { ...found, kept: `uncommitted changes to ${listed(files)}` };
  return { ...found, kept: await commitsAtRisk(roomRepo, member, checkout, tip) };
}

async function commitsAtRisk(
  roomRepo: RoomRepo,
  member: string,
  checkout: Checkout | undefined,
  tip: string | undefined,
): Promise<string | undefined> {
  if (member === INTEGRATION && (await hasUnlandedWork(roomRepo))) return 'it has not landed';
  if (member === INTEGRATION && (await isOnlyInPullRequest(roomRepo))) {
    return 'its pull request has not reached the base branch here yet';
  }
  const integration = await findIntegration(roomRepo);
  if (integration && member === INTEGRATION) {
    // Without this branch, their commits would pass for merged.
    const reverted = await revertedBranches(roomRepo, integration.tip);
    if (reverted.length > 0) return `it records the revert of ${listed(reverted)}`;
  } else if (integration && (await isReverted(roomRepo, integration.tip, member))) {
    return 'its merge was reverted';
  }
  const safe = [(await baseOf(roomRepo)).tip, integration?.tip, landCheckoutCommit(member)];
  const commits = [tip, checkout?.head, '--not', ...safe].filter((part) => part !== undefined);
  const unmerged = Number(await git(roomRepo.repo, ['rev-list', '--count', ...commits, '--']));
  return unmerged > 0 ? `${plural(unmerged, 'commit')} not merged` : undefined;
}

/** The reverted items that still have a branch. */
async function revertedBranches(roomRepo: RoomRepo, tip: string): Promise<string[]> {
  const history = await historyOf(roomRepo, tip);
  const branches = await branchTips(roomRepo.repo, branchOf(roomRepo, ''));
  return [...new Set(history.steps.map(({ item }) => item))].filter(
    (id) => branches.has(branchOf(roomRepo, id)) && standingOf(history, id).reverts.length > 0,
  );
}

/** A pull request may have been squashed, so this asks whether merging it would change anything. */
async function isOnlyInPullRequest(roomRepo: RoomRepo): Promise<boolean> {
  const pushed = await readNote(roomRepo, 'roomsPushed');
  if (!pushed) return false;
  return !(await addsNothing(roomRepo.repo, (await baseOf(roomRepo)).tip, pushed));
}

export async function removeLeftover({ repo }: RoomRepo, leftover: Leftover): Promise<void> {
  await withRepoLock(repo, async () => {
    if (leftover.worktree) await removeWorktree(repo, leftover.worktree);
    if (leftover.branch) await git(repo, ['branch', '-q', '-D', leftover.branch]);
  });
}

/** Saves a member's commits and uncommitted files under a new ref, and gives its name. */
export async function backUp(roomRepo: RoomRepo, { member, branch }: Leftover): Promise<string> {
  const { repo, room } = roomRepo;
  const checkout = memberCheckout(await checkoutsOf(repo), roomRepo, member);
  const tip = branch && (await revParse(repo, headRef(branch)));
  const parents = [...new Set([tip, checkout?.head])].filter((commit) => commit !== undefined);
  const snapshot = async (tree: string) => {
    const message = `Back up ${member} of ${room}`;
    parents.unshift(await makeCommit(repo, { tree, parents, message }));
  };
  if (checkout?.exists && (await uncommittedIn(checkout.path)).length > 0) {
    await withGit(checkout.path, (git) => git.add(['--all']));
    await snapshot(await git(checkout.path, ['write-tree']));
  } else if (parents.length > 1) await snapshot(`${parents[1]}^{tree}`);
  const [commit = ''] = parents;
  const ref = `refs/rooms/backup/${room}/${member.toLowerCase()}-${commit.slice(0, 7)}`;
  await git(repo, ['update-ref', ref, commit]);
  return ref;
}
