// Tries a change to the integration branch on a detached HEAD, and keeps it only if the gate passes.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { withGit } from '../base/git.ts';
import { isLocked, withLock } from '../base/locks.ts';
import { locks } from '../state/locks.ts';
import { advance } from './advance.ts';
import { Conflict, Draft, NO_HOOKS } from './draft.ts';
import { type GateResult, runGate } from './gate.ts';
import type { Branch } from './integration.ts';
import { TRIAL, type Workspace } from './layout.ts';
import { gitFolder } from './repo.ts';
import { BootstrapFailure, changesDependencies, isSetUpCurrent, setUp } from './set-up.ts';
import { ensureWorktree } from './worktree.ts';

export type Trial =
  | { outcome: 'passed'; commit: string; gate: GateResult }
  | { outcome: 'failed'; gate: GateResult }
  | { outcome: 'conflict'; files: string[] };

type TrialPlan = {
  member: string;
  /** Makes the commits to try. It may throw a `Conflict`. */
  build(draft: Draft): Promise<void>;
};

/** Merges, syncs and landings of one room take turns. No other command waits for this lock. */
export function inMergeQueue<Result>(
  { paths, room, show }: Pick<Workspace, 'paths' | 'room' | 'show'>,
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = locks.merge(paths, room);
  if (isLocked(lock)) show(`Waiting for the merge that is under way in ${room}.`);
  return withLock(lock, work, Number.POSITIVE_INFINITY);
}

/** The caller holds the merge queue. */
export async function tryChanges(
  workspace: Workspace,
  { integration, ...plan }: TrialPlan & { integration: Branch },
): Promise<Trial> {
  const trial = await tryOn(workspace, integration.tip, plan);
  if (trial.outcome === 'passed') await advance(workspace.repo, integration, trial.commit);
  return trial;
}

/** Makes and gates commits on top of `start`, and moves no branch. */
export async function tryOn(
  workspace: Workspace,
  start: string,
  { member, build }: TrialPlan,
): Promise<Trial> {
  const worktree = await cleanTrialWorktree(workspace, start);
  const draft = await Draft.open(worktree, start);
  try {
    await build(draft);
  } catch (error) {
    if (error instanceof Conflict) return { outcome: 'conflict', files: error.files };
    throw error;
  }
  const commit = draft.head;
  const prepare = async () => {
    if (await isSetUpCurrent(workspace, worktree)) return;
    await setUp(workspace, worktree, { role: 'merge' });
  };
  // A failed bootstrap counts against the change only if the change touched the dependencies.
  const asGateFailure = async (error: unknown): Promise<GateResult> => {
    if (!(error instanceof BootstrapFailure)) throw error;
    if (!(await changesDependencies(worktree, start))) throw error;
    return { status: 'failed', summary: error.summary, output: error.output };
  };
  const gate = await runGate(workspace, worktree, { member, stage: 'merge', prepare }).catch(
    asGateFailure,
  );
  if (gate.status === 'failed') return { outcome: 'failed', gate };
  return { outcome: 'passed', commit, gate };
}

/** Whatever an earlier trial left is thrown away, apart from ignored files such as dependencies. */
export async function cleanTrialWorktree(workspace: Workspace, commit: string): Promise<string> {
  const { path, isNew } = await ensureWorktree(workspace, TRIAL, ['--detach', commit]);
  if (isNew) return path;
  const folder = await gitFolder(path);
  for (const name of ['index', 'HEAD', 'ORIG_HEAD', 'MERGE_MSG', 'MERGE_RR', 'AUTO_MERGE']) {
    rmSync(join(folder, `${name}.lock`), { force: true });
  }
  // Submodules are the bootstrap's job, and may not be there at all.
  const checkout = ['-q', '--force', '--no-recurse-submodules', '--detach', commit];
  await withGit(path, (git) => git.checkout(checkout), { config: [NO_HOOKS] });
  await withGit(path, (git) => git.clean('f', ['-q', '-d']));
  return path;
}
