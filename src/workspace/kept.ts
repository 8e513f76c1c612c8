// What the base has of an item's work other than by a landing, someone put there on purpose.
// To git a reverted commit is old news, so the item's revert would take that off the base too.
import { type History, keptTrailer, standingOf } from './commits.ts';
import { asConflict, type Draft } from './draft.ts';
import type { Branch } from './integration.ts';
import { commitsOnlyIn, diffNames, forkPoint } from './refs.ts';

/** The commits of these exact merges that `base` has too and that are not kept yet, oldest first. */
export async function takenByBase(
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

/** Stages these commits again. A file that is already as `base` has it stays as it is. */
export async function keep(draft: Draft, commits: string[], base: string): Promise<void> {
  for (const commit of commits) await draft.pick(commit);
  const differing = await diffNames(draft.worktree, [base, draft.head]);
  await draft.leaveOut((await draft.staged()).filter((file) => !differing.includes(file)));
}

/** The items whose revert has not landed, each with its steps that have not landed. */
export async function unlandedReverts(
  draft: Draft,
  history: History,
  base: Branch,
): Promise<{ id: string; steps: History['steps'] }[]> {
  const ids = new Set(history.steps.flatMap(({ kind, item }) => (kind === 'Revert' ? item : [])));
  if (ids.size === 0) return [];
  const unlanded = await commitsOnlyIn(
    draft.worktree,
    [draft.head],
    [base.tip, ...history.squashed],
  );
  const steps = history.steps.filter(({ commit }) => unlanded.includes(commit));
  return [...ids]
    .filter((id) => steps.some((step) => step === standingOf(history, id).reverts[0]))
    .map((id) => ({ id, steps: steps.filter(({ item }) => item === id) }));
}

/**
 * Puts back the reverted work that the base has gained since. Run it before any of the base is
 * merged in. Work that no longer applies stays out, and the land card says that it goes.
 */
export async function keepWhatBaseHas(draft: Draft, history: History, base: Branch): Promise<void> {
  for (const { id, steps } of await unlandedReverts(draft, history, base)) {
    const taken = await takenByBase(draft.worktree, { ...history, steps }, base.tip);
    if (taken.length === 0) continue;
    const subject = `Keep the work of ${id} that ${base.name} has`;
    if (await keep(draft, taken, base.tip).catch(asConflict)) await draft.reset(draft.head);
    else await draft.commitExact(subject, ...taken.map(keptTrailer));
  }
}
