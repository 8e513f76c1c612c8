// Backs a landing out of the base, and finds what that took from an item.
import { type History, historyOf, makeCommit, type Step, standingOf } from './commits.ts';
import type { Branch } from './integration.ts';
import { INTEGRATION, type RoomRepo, type Workspace } from './layout.ts';
import { commitsOnlyIn, contains, treeOf } from './refs.ts';
import type { CommitPair } from './same-change.ts';
import { type Trial, tryOn } from './trial.ts';

/** Thrown to skip the gate. */
class NothingToUndo extends Error {}

/**
 * Makes and gates the commit that reverts `landed`, and moves no branch. Nothing if it would be empty.
 * `before` is where the base stood. After a fast-forward by hand, that is not `landed`'s parent.
 */
export function tryUndo(
  workspace: Workspace,
  base: Branch,
  { landed, before, subject }: { landed: string; before: string; subject: string },
): Promise<Trial | undefined> {
  return tryOn(workspace, base.tip, {
    member: INTEGRATION,
    async build(draft) {
      const { repo } = workspace;
      const tree = await treeOf(repo, landed);
      await draft.undo(await makeCommit(repo, { tree, parents: [before], message: subject }));
      if ((await draft.staged()).length === 0) throw new NothingToUndo();
      await draft.commit(subject, [`This reverts commit ${landed}.`]);
    },
  }).catch((error) => {
    if (error instanceof NothingToUndo) return undefined;
    throw error;
  });
}

/** A landing, and the commit of the base that backed it out. */
export type Undone = CommitPair & { by: string };

/** The item's steps that an undo took off the base and no merge into `tip` has restored, oldest first. */
export async function stepsUndone(
  roomRepo: RoomRepo,
  { id, tip }: { id: string; tip: string },
  undone: Undone[],
): Promise<(Step & { by: string })[]> {
  if (undone.length === 0) return [];
  const { repo } = roomRepo;
  const { steps } = await historyOf(roomRepo, tip);
  const last = steps.findLast(({ item, kind }) => item === id && kind === 'Merge');
  const found = [];
  for (const { commit, baseCommit, by } of undone) {
    if (last && (await contains(repo, last.commit, by))) continue;
    const history = await historyOf(roomRepo, commit, baseCommit);
    const fresh = await commitsOnlyIn(repo, [commit], [baseCommit, ...history.squashed]);
    const own = history.steps.filter((step) => step.item === id && fresh.includes(step.commit));
    found.push(...own.map((step) => ({ ...step, by })));
  }
  return found;
}

/** Whether the item has work on the branch, by its history, and an undo has taken all of that. */
export function isAllUndone(history: History, id: string, lost: Step[]): boolean {
  const { applied } = standingOf(history, id);
  const commits = lost.map(({ commit }) => commit);
  return applied.length > 0 && applied.every(({ commit }) => commits.includes(commit));
}
