// Merges, reverts and syncs on the integration branch. Each is safe to run again after a crash.
import { oneLine } from '../base/text.ts';
import { stepsOf, trailer } from './commits.ts';
import { type Branch, baseOf, ensureIntegration } from './integration.ts';
import { INTEGRATION, type Workspace } from './layout.ts';
import { contains } from './refs.ts';
import { type Trial, type TrialChange, tryChanges } from './trial.ts';

/** `unchanged` when the branch was already as asked. */
export type Attempt = Trial | { outcome: 'unchanged' };

type Subject = { id: string; title: string };

export async function mergeItem(
  workspace: Workspace,
  { id, title, commit }: Subject & { commit: string },
): Promise<Attempt> {
  const integration = await ensureIntegration(workspace);
  const message = (verb: string) =>
    `${verb} ${id}: ${oneLine(title)}\n\n${trailer(workspace, 'Merge', id)}`;
  const changes: TrialChange[] = [];
  // To git, reverted commits are still merged: only undoing the revert brings them back.
  const [last] = await stepsOf(workspace, integration.tip, id);
  if (last?.kind === 'Revert' && !(await contains(workspace.repo, commit, last.commit))) {
    changes.push({ revert: [last.commit], message: message('Restore') });
  }
  if (!(await contains(workspace.repo, integration.tip, commit))) {
    changes.push({ merge: commit, message: message('Merge') });
  }
  if (changes.length === 0) return { outcome: 'unchanged' };
  return tryChanges(workspace, { integration, member: id, changes });
}

/** Gives nothing when rooms never merged the item. */
export async function revertItem(
  workspace: Workspace,
  { id, title }: Subject,
): Promise<Attempt | undefined> {
  const integration = await ensureIntegration(workspace);
  const steps = await stepsOf(workspace, integration.tip, id);
  if (steps.length === 0) return undefined;
  const lastRevert = steps.findIndex(({ kind }) => kind === 'Revert');
  if (lastRevert === 0) return { outcome: 'unchanged' };
  const revert = steps.slice(0, lastRevert < 0 ? undefined : lastRevert).map((step) => step.commit);
  const message = `Revert ${id}: ${oneLine(title)}\n\n${trailer(workspace, 'Revert', id)}`;
  return tryChanges(workspace, { integration, member: id, changes: [{ revert, message }] });
}

export type Synced = { base: Branch; integration: Branch; attempt: Attempt };

/** With `alwaysGate`, the gate runs even when the base brings nothing new. */
export async function syncBase(workspace: Workspace, alwaysGate = false): Promise<Synced> {
  const integration = await ensureIntegration(workspace);
  const base = await baseOf(workspace);
  const isCurrent = await contains(workspace.repo, integration.tip, base.tip);
  if (isCurrent && !alwaysGate) return { base, integration, attempt: { outcome: 'unchanged' } };
  const message = `Merge ${base.name} into ${integration.name}`;
  const changes = isCurrent ? [] : [{ merge: base.tip, message }];
  const attempt = await tryChanges(workspace, { integration, member: INTEGRATION, changes });
  return { base, integration, attempt };
}
