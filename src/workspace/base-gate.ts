// Tells whether a gate's failure was there before the change that it judged.
import { type GateResult, runGate } from './gate.ts';
import { INTEGRATION, type Workspace } from './layout.ts';
import { BootstrapFailure, isSetUpCurrent, setUp } from './set-up.ts';
import { cleanTrialWorktree } from './trial.ts';

/**
 * The gate's result on `commit`, if it ends there just as it did in `failure`. The caller holds the
 * merge queue. After a merge has passed, the branch's tip is known to be good and nothing runs.
 */
export async function sameFailureOn(
  workspace: Workspace,
  commit: string,
  failure: GateResult,
): Promise<GateResult | undefined> {
  const worktree = await cleanTrialWorktree(workspace, commit);
  const prepare = async () => {
    workspace.show('Checking whether the gate also fails without the change.');
    if (await isSetUpCurrent(workspace, worktree)) return;
    await setUp(workspace, worktree, { role: 'merge' });
  };
  try {
    const gate = await runGate(workspace, worktree, {
      member: INTEGRATION,
      stage: 'merge',
      prepare,
    });
    return gate.status === 'failed' && gate.summary === failure.summary ? gate : undefined;
  } catch (error) {
    if (error instanceof BootstrapFailure) return undefined;
    throw error;
  }
}
