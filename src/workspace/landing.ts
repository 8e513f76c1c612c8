// Puts an approved commit on the base branch.
import { noneIfFailed, withGit } from '../base/git.ts';
import { inertText } from '../base/inert-text.ts';
import type { Paths } from '../base/paths.ts';
import { advance, checkoutToMove } from './advance.ts';
import { noteApproved } from './approvals.ts';
import { landedNote, makeCommit } from './commits.ts';
import {
  type Branch,
  baseOf,
  findIntegration,
  followRemote,
  localBaseOf,
  writeNote,
} from './integration.ts';
import type { RoomRepo } from './layout.ts';
import { askGit, commitsOnlyIn, contains, treeOf } from './refs.ts';

export type Landing = {
  how: 'merge' | 'squash';
  /** The tips of the integration branch and the base when the owner was asked. */
  commit: string;
  baseCommit: string;
  title: string;
  body: string;
};

export type Landed = { base: string; commit: string };

/** Gives nothing when either branch has moved. The caller holds the merge queue. */
export async function land(
  paths: Paths,
  roomRepo: RoomRepo,
  landing: Landing,
): Promise<Landed | undefined> {
  const { repo } = roomRepo;
  const [followed, integration] = await Promise.all([baseOf(roomRepo), findIntegration(roomRepo)]);
  const leavesRemote = followed.upstream && integration?.tip === landing.commit;
  const base = leavesRemote ? await returnToLocalBase(roomRepo, landing) : followed;
  let commit = await finishLanding(roomRepo, landing);
  if (!commit) {
    if (base.tip !== landing.baseCommit || integration?.tip !== landing.commit) return undefined;
    // Its content replaces the base's, which is only right when it holds all of the base.
    if (!(await contains(repo, landing.commit, base.tip))) return undefined;
    commit = await makeCommit(repo, {
      tree: await treeOf(repo, landing.commit),
      parents: landing.how === 'squash' ? [base.tip] : [base.tip, landing.commit],
      message: inertText(`${landing.title}\n\n${landing.body}`.trim()),
    });
    await noteApproved(paths, repo, commit);
    await advance(repo, base, commit);
    await catchUp(roomRepo, integration, commit);
  }
  return { base: base.name, commit };
}

/**
 * Work that followed the remote's base lands here after all. The owner's branch first gets the
 * commits that the work builds on. If it has others of its own, it counts as having moved.
 */
async function returnToLocalBase(roomRepo: RoomRepo, landing: Commits): Promise<Branch> {
  const { repo } = roomRepo;
  const local = await localBaseOf(roomRepo);
  if (await contains(repo, landing.baseCommit, local.tip)) {
    await checkoutToMove(repo, local, landing.commit);
    await advance(repo, local, landing.baseCommit);
  }
  await followRemote(roomRepo);
  return localBaseOf(roomRepo);
}

type Commits = Pick<Landing, 'commit' | 'baseCommit'>;

/** If an interrupted run has moved the base, does the rest and gives the commit that landed. */
export async function finishLanding(
  roomRepo: RoomRepo,
  landing: Commits,
): Promise<string | undefined> {
  const base = await baseOf(roomRepo);
  if (base.tip === landing.baseCommit) return undefined;
  const commit = await landedAs(roomRepo, base, landing);
  if (!commit) return undefined;
  const integration = await findIntegration(roomRepo);
  if (integration?.tip === landing.commit) await catchUp(roomRepo, integration, commit);
  return commit;
}

/** The commit by which an earlier, interrupted run already landed this very content. */
export async function landedAs(
  roomRepo: RoomRepo,
  base: Branch,
  landing: Commits,
): Promise<string | undefined> {
  const tree = await treeOf(roomRepo.repo, landing.commit);
  const options = {
    format: { commit: '%H', tree: '%T', parents: '%P' },
    '--topo-order': null,
    '--no-show-signature': null,
    [`${landing.baseCommit}..${base.tip}`]: null,
    '--': null,
  };
  const log = await withGit(roomRepo.repo, (git) => git.log(options)).catch(noneIfFailed);
  const same = log?.all.filter((entry) => entry.tree === tree) ?? [];
  if (same.length === 0) return undefined;
  // An item's branch that was merged by hand can have the same content, and is no landing.
  const parts = await commitsOnlyIn(roomRepo.repo, [`${landing.commit}^@`], [landing.baseCommit]);
  const whole = same.filter(
    ({ commit, parents }) =>
      commit === landing.commit ||
      ![commit, ...parents.split(' ')].some((id) => parts.includes(id)),
  );
  // A later landing and its undo bring the same content about again.
  return (whole.find(({ parents }) => parents.startsWith(landing.baseCommit)) ?? whole[0])?.commit;
}

type Merge = {
  /** The commit of the integration branch that went in, and the commit that it became on the base. */
  merged: string;
  landed: string;
};

/** Merges the landed commit into the integration branch, so that a squash never lands twice. */
async function catchUp({ repo }: RoomRepo, integration: Branch, landed: string): Promise<void> {
  const next = await joinWithBase(repo, integration, { merged: integration.tip, landed });
  await advance(repo, integration, next);
}

/** A commit that has the landed content, and descends from both. */
async function joinWithBase(
  repo: string,
  { name }: Branch,
  { merged, landed }: Merge,
): Promise<string> {
  if (await contains(repo, landed, merged)) return landed;
  const tree = await treeOf(repo, landed);
  return makeCommit(repo, { tree, parents: [merged, landed], message: landedNote(name) });
}

/**
 * The same after a pull request, since which the integration branch may have gained more work.
 * If that conflicts with the base, the next sync says so.
 */
export async function catchUpWithMerge(
  roomRepo: RoomRepo,
  integration: Branch,
  merge: Merge,
): Promise<void> {
  const { repo } = roomRepo;
  let { tip } = integration;
  if (!(await contains(repo, tip, merge.landed))) {
    const joined = await joinWithBase(repo, integration, merge);
    if (await contains(repo, joined, tip)) tip = joined;
    else {
      const tree = await askGit(repo, ['merge-tree', '--write-tree', tip, joined]);
      const message = `Merge the landed pull request into ${integration.name}`;
      if (tree) tip = await makeCommit(repo, { tree, parents: [tip, joined], message });
    }
    await advance(repo, integration, tip);
  }
  const hasMore = (await treeOf(repo, tip)) !== (await treeOf(repo, merge.landed));
  await writeNote(roomRepo, 'roomsPushed', hasMore ? merge.landed : tip);
}
