// Which items' work a commit holds. Ancestry alone cannot say: a reverted commit is an ancestor
// too, and a squashed one is not.
import { authorsOf, commitsMade, endsInCopyOfBase, isMadeOrRebased, type Peer } from './authors.ts';
import { historyOf, type Step, standingOf, stepsOf } from './commits.ts';
import { baseOf, findIntegration } from './integration.ts';
import { branchOf, type RoomRepo } from './layout.ts';
import { addsNothing, branchTips, commitsOnlyIn, filesChanged, isCommitId } from './refs.ts';

/** A room's items, and the commits that the owner has said yes to landing. */
export type Ledger = { items: Peer[]; landed: string[] };

/** Item ids. */
export type Contents = {
  merged: string[];
  /** Never merged, but some of its work came in on another item's branch. */
  carried: string[];
  /** On the base, and reverted on the integration branch. */
  removed: string[];
};

/** What landing `commit` would do to `base`. */
export async function contentsOf(
  roomRepo: RoomRepo,
  { items, landed }: Ledger,
  { base, commit }: { base: string; commit: string },
): Promise<Contents> {
  const history = await historyOf(roomRepo, commit);
  const older = [base, ...landed, ...history.squashed];
  const fresh = new Set(await commitsOnlyIn(roomRepo.repo, [commit], older));
  const isFresh = (step: Step) => fresh.has(step.commit);
  const before = { ...history, steps: history.steps.filter((step) => !isFresh(step)) };
  const contents: Contents = { merged: [], carried: [], removed: [] };
  for (const { id, merged } of items) {
    const { applied, reverts } = standingOf(history, id);
    const steps = applied.filter(isFresh);
    const isMerged = steps.some(({ kind }) => kind === 'Merge') || fresh.has(merged);
    if (isMerged && reverts.length === 0) contents.merged.push(id);
    else if (steps.length > 0) contents.carried.push(id);
    const hasLanded = standingOf(before, id).applied.length > 0;
    const keeps = reverts.flatMap(({ keeps }) => keeps);
    const isLost = keeps.some(({ commit, isWhole }) => !isWhole && fresh.has(commit));
    if ((hasLanded && reverts.some(isFresh)) || isLost) contents.removed.push(id);
  }
  return contents;
}

/** Those of these items that have work on neither the integration branch nor the base. */
export async function unmergedAmong(
  roomRepo: RoomRepo,
  { items, landed }: Ledger,
  candidates: Peer[],
): Promise<string[]> {
  if (candidates.length === 0) return [];
  const { repo } = roomRepo;
  const tips = await branchTips(repo, branchOf(roomRepo, ''));
  const work = candidates
    .map(({ id, merged }) => ({ id, commit: tips.get(branchOf(roomRepo, id)) ?? merged }))
    .filter(({ commit }) => isCommitId(commit));
  if (work.length === 0) return [];
  const base = (await baseOf(roomRepo)).tip;
  const target = (await findIntegration(roomRepo))?.tip ?? base;
  const history = await historyOf(roomRepo, target);
  const commits = work.map(({ commit }) => commit);
  const outside = new Set(await commitsOnlyIn(repo, commits, [target, base, ...landed]));
  const hasOwnWork = async (id: string, commit: string) => {
    const coming = await authorsOf(roomRepo, { id, commit, target, base, peers: items });
    if (!coming.some(({ author, parents }) => author === id && parents.length < 2)) return false;
    return !(await addsNothing(repo, target, commit)) && !(await addsNothing(repo, base, commit));
  };
  const unmerged: string[] = [];
  for (const { id, commit } of work) {
    const isReverted = standingOf(history, id).reverts.length > 0;
    if (isReverted || (outside.has(commit) && (await hasOwnWork(id, commit)))) {
      unmerged.push(id);
    }
  }
  return unmerged;
}

/** The items whose work is on the base although no landing put it there. */
export async function onBaseUnasked(
  roomRepo: RoomRepo,
  { items, landed }: Ledger,
): Promise<string[]> {
  const { repo } = roomRepo;
  const tips = await branchTips(repo, branchOf(roomRepo, ''));
  const made = (await commitsMade(roomRepo, items, tips, isMadeOrRebased)).filter(
    ({ parents }) => parents.length < 2,
  );
  if (made.length === 0) return [];
  const base = (await baseOf(roomRepo)).tip;
  const ids = made.map(({ id }) => id);
  const byMerge = await landedByMerge(roomRepo, landed);
  const [unlanded, unexplained, offBase] = await Promise.all([
    commitsOnlyIn(repo, ids, landed),
    commitsOnlyIn(repo, ids, byMerge),
    commitsOnlyIn(repo, ids, [base]),
  ]);
  const isMerged = (commit: string) => unexplained.includes(commit) && !offBase.includes(commit);
  const last = landed.at(-1);
  // A rebased branch looks squashed too, if its item has landed or it holds only others' copies.
  const isSquashed = async (id: string, own: typeof made, tip: string) =>
    unlanded.includes(tip) &&
    (await addsNothing(repo, base, tip)) &&
    (await filesChanged(repo, base, tip)).length > 0 &&
    !(last && (await stepsOf(roomRepo, last, id)).length > 0) &&
    !(await endsInCopyOfBase(repo, own, { tip, base }));
  const found: string[] = [];
  for (const { id } of items) {
    const own = made.filter(({ item }) => item === id);
    const tip = tips.get(branchOf(roomRepo, id));
    if (own.length === 0 || !tip) continue;
    if (own.some((commit) => isMerged(commit.id)) || (await isSquashed(id, own, tip)))
      found.push(id);
  }
  return found;
}

/** A squash puts none of the items' commits on the base, so it cannot explain one that is there. */
async function landedByMerge(roomRepo: RoomRepo, landed: string[]): Promise<string[]> {
  const integration = landed.length > 0 && (await findIntegration(roomRepo));
  if (!integration) return landed;
  const { squashed } = await historyOf(roomRepo, integration.tip);
  return landed.filter((commit) => !squashed.includes(commit));
}
