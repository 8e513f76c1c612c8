// Tries a change to the integration branch on a detached HEAD, and keeps it only if the gate passes.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { git, tryGit, withGit } from '../base/git.ts';
import { inertText } from '../base/inert-text.ts';
import { isLocked, withLock } from '../base/locks.ts';
import { locks } from '../state/locks.ts';
import { advance } from './advance.ts';
import { fallbackIdentity } from './commits.ts';
import { type GateResult, runGate } from './gate.ts';
import type { Branch } from './integration.ts';
import { TRIAL, type Workspace } from './layout.ts';
import { diffNames, revParse } from './refs.ts';
import { gitFolder } from './repo.ts';
import { BootstrapFailure, changesDependencies, isSetUpCurrent, setUp } from './set-up.ts';
import { ensureWorktree } from './worktree.ts';

export type Trial =
  | { outcome: 'passed'; commit: string; gate: GateResult }
  | { outcome: 'failed'; gate: GateResult }
  | { outcome: 'conflict'; files: string[] };

/** One commit to make: a merge of a commit, or the reverse of some commits, newest first. */
export type TrialChange = { message: string } & ({ merge: string } | { revert: string[] });

/** Git hooks are skipped: the gate does the checking, and the bootstrap may not have run yet. */
const NO_HOOKS = 'core.hooksPath=/dev/null';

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
  { integration, member, changes }: { integration: Branch; member: string; changes: TrialChange[] },
): Promise<Trial> {
  const worktree = await cleanTrialWorktree(workspace, integration.tip);
  for (const change of changes) {
    const files = await apply(worktree, change);
    if (files.length > 0) return { outcome: 'conflict', files };
  }
  const commit = await revParse(worktree, 'HEAD');
  const prepare = async () => {
    if (await isSetUpCurrent(workspace, worktree)) return;
    await setUp(workspace, worktree, { role: 'merge' });
  };
  // A failed bootstrap counts against the change only if the change touched the dependencies.
  const asGateFailure = async (error: unknown): Promise<GateResult> => {
    if (!(error instanceof BootstrapFailure)) throw error;
    if (!(await changesDependencies(worktree, integration.tip))) throw error;
    return { status: 'failed', summary: error.summary, output: error.output };
  };
  const gate = await runGate(workspace, worktree, { member, stage: 'merge', prepare }).catch(
    asGateFailure,
  );
  if (gate.status === 'failed') return { outcome: 'failed', gate };
  await advance(workspace.repo, integration, commit);
  return { outcome: 'passed', commit, gate };
}

/** Whatever an earlier trial left is thrown away, apart from ignored files such as dependencies. */
async function cleanTrialWorktree(workspace: Workspace, commit: string): Promise<string> {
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

/** Commits the change, or gives the files that conflict. */
async function apply(worktree: string, change: TrialChange): Promise<string[]> {
  const config = [NO_HOOKS, 'rerere.enabled=false', ...(await fallbackIdentity(worktree))];
  const steps =
    'merge' in change
      ? [['merge', '-q', '--no-ff', '--no-commit', change.merge]]
      : change.revert.map((commit) => ['revert', '--no-commit', '--mainline=1', commit]);
  for (const step of steps) {
    const { ok, stderr } = await tryGit(worktree, step, { config });
    if (ok) continue;
    const files = await diffNames(worktree, ['--diff-filter=U']);
    return files.length > 0 ? files : refuse(`git could not ${step[0]}: ${stderr.trim()}`);
  }
  const commit = ['commit', '-q', '--allow-empty', '--cleanup=whitespace', '--file=-'];
  await git(worktree, commit, { config, input: inertText(change.message) });
  return [];
}
