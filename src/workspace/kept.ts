// What the base has of an item's work other than by a landing, someone put there on purpose.
// The item's revert would take that off the base too, so it is put back on the integration branch.
import { type History, keptTrailer, type Step, standingOf, trailer } from './commits.ts';
import { asConflict, Conflict, type Draft } from './draft.ts';
import type { Branch } from './integration.ts';
import type { RoomRepo } from './layout.ts';
import { commitsOnlyIn, diffNames, filesTouchedBy, forkPoint } from './refs.ts';

/**
 * Call it with the revert of an item that has not landed staged, and it takes out of that what the
 * base has. Gives the trailers for the revert.
 * @param history With that item's steps alone.
 */
export async function spareWhatBaseHas(
  draft: Draft,
  history: History,
  base: string,
): Promise<string[]> {
  const synced = await forkPoint(draft.worktree, base, draft.head);
  const taken = await takenByBase(draft.worktree, history, base);
  const clashes = await pickAgain(draft, taken, synced);
  if (clashes.length > 0) throw new Conflict(clashes);
  const before = await forkPoint(draft.worktree, synced, history.steps[0]?.parents[0] ?? synced);
  if (before !== synced) await spareCopies(draft, { before, synced });
  return taken.map(keptTrailer);
}

/**
 * A cherry-pick or a squash shows only in the content. It is what the revert would change on the
 * base as last synced, and would not have changed on the base from before the item's merge.
 */
async function spareCopies(
  draft: Draft,
  { before, synced }: { before: string; synced: string },
): Promise<void> {
  const effectOf = async (commit: string) => {
    await skipClashes(draft, draft.pick(commit));
    return draft.commit('A trial');
  };
  const start = draft.head;
  const revert = await draft.commit('The revert');
  await draft.reset(before);
  const anyway = await effectOf(revert);
  await draft.reset(synced);
  await effectOf(anyway);
  const loss = await effectOf(revert);
  await draft.reset(revert);
  await skipClashes(draft, draft.undo(loss));
  const spared = await draft.commit('The revert, less what the base has');
  await draft.reset(start);
  await draft.pick(revert);
  await draft.pick(spared);
}

/**
 * Run it just before `base` is merged in. To git a reverted commit is old news, so that merge
 * would drop the commits of reverted items that the base has gained. `history` is the draft's.
 * @param restored An item that is being merged again, and so needs nothing kept.
 */
export async function keepWhatBaseHas(
  draft: Draft,
  { roomRepo, history, base }: { roomRepo: RoomRepo; history: History; base: Branch },
  restored?: string,
): Promise<void> {
  const { repo } = roomRepo;
  const reverts = standingReverts(history).filter(({ item }) => item !== restored);
  if (reverts.length === 0) return;
  const offBase = await commitsOnlyIn(repo, [draft.head], [base.tip]);
  const unlanded = await commitsOnlyIn(repo, [draft.head], [base.tip, ...history.squashed]);
  for (const { item: id, commit: revert } of reverts) {
    // A revert that has yet to land is meant to take the item's landed work off the base.
    const open = unlanded.includes(revert) ? unlanded : offBase;
    const steps = history.steps.filter(({ item, commit }) => item === id && open.includes(commit));
    const taken = await takenByBase(repo, { ...history, steps }, base.tip);
    if (taken.length === 0) continue;
    const isWhole = (await pickAgain(draft, taken, base.tip)).length === 0;
    await draft.commitExact(
      `Keep ${isWhole ? 'the' : 'what still applies of the'} work of ${id} that ${base.name} has`,
      trailer(roomRepo, isWhole ? 'Keep' : 'Lose', id),
      ...taken.map(keptTrailer),
    );
  }
}

/** For each item that stands reverted, the first of its reverts. */
export function standingReverts(history: History): Step[] {
  const ids = new Set(history.steps.map(({ item }) => item));
  return [...ids].flatMap((id) => standingOf(history, id).reverts.slice(0, 1));
}

/** Stages the reverse of a revert, on top of whatever has been kept of the item since. */
export async function undoRevert(draft: Draft, { commit, keeps }: Step): Promise<void> {
  for (const keep of keeps.toReversed()) await skipClashes(draft, draft.undo(keep.commit));
  await draft.undo(commit);
}

/** The commits of these exact merges that `base` has too and that are not kept yet, oldest first. */
async function takenByBase(
  repo: string,
  { steps, kept }: History,
  base: string,
): Promise<string[]> {
  const taken: string[] = [];
  for (const [before = '', merged] of steps.flatMap((step) =>
    step.isExact ? [step.parents] : [],
  )) {
    if (!merged) continue;
    const shared = await forkPoint(repo, base, merged);
    taken.push(...(await commitsOnlyIn(repo, [shared], [before], ['--no-merges', '--reverse'])));
  }
  return taken.filter((commit) => !kept.includes(commit));
}

/**
 * Stages these commits again, and gives the files in which they no longer apply. A file that is
 * already as `base` has it stays as it is.
 */
async function pickAgain(draft: Draft, commits: string[], base: string): Promise<string[]> {
  if (commits.length === 0) return [];
  const clashes: string[] = [];
  for (const commit of commits) clashes.push(...(await skipClashes(draft, draft.pick(commit))));
  const differing = await diffNames(draft.worktree, [base, draft.head]);
  const touched = await filesTouchedBy(draft.worktree, commits);
  const staged = await draft.staged();
  await draft.leaveOut(
    staged.filter((file) => touched.includes(file) && !differing.includes(file)),
  );
  return differing.filter((file) => clashes.includes(file));
}

/** Lets a pick or an undo stage what it can, and gives the files that it had to leave alone. */
async function skipClashes(draft: Draft, staging: Promise<void>): Promise<string[]> {
  const files = (await staging.catch(asConflict))?.files ?? [];
  await draft.leaveOut(files);
  return files;
}
