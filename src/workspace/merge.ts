// Merges and syncs on the integration branch. Each is safe to run again after a crash.
import { refuse } from '../base/errors.ts';
import { listed, oneLine } from '../base/text.ts';
import { type Authored, authorsOf, BASE, COPY, type Peer } from './authors.ts';
import { historyOf, type Step, standingOf, trailer } from './commits.ts';
import { asConflict, type Draft } from './draft.ts';
import { type Base, type Branch, baseOf, ensureIntegration, mergeName } from './integration.ts';
import { keepWhatBaseHas, undoRevert } from './kept.ts';
import { INTEGRATION, type Workspace } from './layout.ts';
import { partsOf } from './parts.ts';
import { contains, diffNames, filesTouchedBy } from './refs.ts';
import { mendReverts, type Setting } from './revert.ts';
import { type Trial, tryChanges } from './trial.ts';
import { isAllUndone, stepsUndone, type Undone } from './undo.ts';

/** `unchanged` when the branch was already as asked. */
export type Attempt = Trial | { outcome: 'unchanged' };

type Work = { id: string; title: string; commit: string; undone: Undone[] };
type Merging = Work & { workspace: Workspace; commits: Authored[]; base: Base; baseMerge: string };

export async function mergeItem(workspace: Workspace, work: Work, peers: Peer[]): Promise<Attempt> {
  const { id, commit } = work;
  const integration = await ensureIntegration(workspace);
  const base = await baseOf(workspace);
  const [history, commits] = await Promise.all([
    historyOf(workspace, integration.tip),
    authorsOf(workspace, { id, commit, target: integration.tip, base: base.tip, peers }),
  ]);
  // To git, reverted commits are still merged: only undoing the revert brings them back.
  const { reverts } = standingOf(history, id);
  const lost = await stepsUndone(workspace, { id, tip: integration.tip }, work.undone);
  if (reverts.length + commits.length + lost.length === 0) return { outcome: 'unchanged' };
  const merging = { ...work, workspace, commits, base, baseMerge: syncSubject(base, integration) };
  const build = async (draft: Draft) => {
    const [firstLost] = lost;
    if (!firstLost) return mergeAndRestore(draft, merging, reverts);
    await takeInBase(draft, { workspace, base, peers }, integration);
    // From here on, the item's steps are those that restore it.
    if (isAllUndone(history, id, lost)) {
      await draft.commitExact(`Note that ${id} was backed out`, trailer(workspace, 'Revert', id));
    }
    // Newer commits were written on top of the old work, or else on top of its undo.
    const hasUndo = await contains(workspace.repo, commit, firstLost.by);
    if (!hasUndo) await restoreUndone(draft, merging, lost);
    await mergeAndRestore(draft, merging, reverts);
    if (hasUndo) await restoreUndone(draft, merging, lost);
  };
  return tryChanges(workspace, { integration, member: id, build });
}

async function mergeAndRestore(draft: Draft, merging: Merging, reverts: Step[]): Promise<void> {
  const taken: Step[] = [];
  for (const revert of reverts) {
    if (await contains(merging.workspace.repo, merging.commit, revert.commit)) taken.push(revert);
  }
  for (const revert of reverts.filter((step) => !taken.includes(step)).reverse()) {
    await undoRevert(draft, revert);
    await commitAs(draft, merging, 'Restore');
  }
  await mergeByAuthor(draft, merging);
  for (const revert of taken.reverse()) await restoreUnder(draft, merging, revert);
}

function commitAs(draft: Draft, { workspace, id, title }: Merging, verb: string): Promise<string> {
  return draft.commitExact(`${verb} ${id}: ${oneLine(title)}`, trailer(workspace, 'Merge', id));
}

async function mergeByAuthor(draft: Draft, merging: Merging): Promise<void> {
  const { workspace, id, title, commits, base } = merging;
  const start = draft.head;
  const parts = partsOf(commits, id);
  try {
    for (const { author, commit } of parts) {
      if (author === BASE) {
        const history = await historyOf(workspace, draft.head);
        const part = { ...base, tip: commit };
        await keepWhatBaseHas(draft, { roomRepo: workspace, history, base: part }, id);
      }
      await draft.merge(commit, author === COPY);
      if (author === id) await commitAs(draft, merging, 'Merge');
      else if (author === BASE) await draft.commit(merging.baseMerge);
      else if (author === COPY) await draft.commit(`Skip the commits that ${id} has as copies`);
      else {
        const subject = `Merge the work of ${author} that ${id} builds on`;
        await draft.commitExact(subject, trailer(workspace, 'Part', author));
      }
    }
  } catch (error) {
    asConflict(error);
    if (parts.length === 1) throw error;
    // The item may have settled this very conflict. Then it goes in as one piece.
    await draft.reset(start);
    await draft.merge(merging.commit);
    const others = new Set(parts.map(({ author }) => author));
    for (const author of [id, BASE, COPY]) others.delete(author);
    await draft.commit(`Merge ${id}: ${oneLine(title)}`, [
      trailer(workspace, 'Merge', id),
      ...[...others].map((other) => trailer(workspace, 'Part', other)),
    ]);
    await keepRevertedOut(draft, merging, start);
  }
}

/** A merge in one piece also brings the branch's copies of work that has been reverted since. */
async function keepRevertedOut(draft: Draft, merging: Merging, start: string): Promise<void> {
  const { workspace, id, commits } = merging;
  const copied = new Set(commits.flatMap(({ copyOf }) => (copyOf && copyOf !== id ? copyOf : [])));
  if (copied.size === 0) return;
  const history = await historyOf(workspace, start);
  const brought = await diffNames(workspace.repo, [start, draft.head]);
  for (const other of copied) {
    for (const revert of standingOf(history, other).reverts) {
      const conflict = await draft.pick(revert.commit).catch(asConflict);
      if (conflict?.files.some((file) => brought.includes(file))) throw conflict;
      await draft.leaveOut((await draft.staged()).filter((file) => !brought.includes(file)));
      if ((await draft.staged()).length > 0) await draft.commit(`Keep the reverted ${other} out`);
    }
  }
}

/**
 * A worker that merges the integration branch takes in its own item's revert, often unawares.
 * So the work is restored all the same, except in files where the worker's new lines clash with it.
 */
async function restoreUnder(draft: Draft, merging: Merging, revert: Step): Promise<void> {
  const { repo } = merging.workspace;
  const own = merging.commits.filter(({ author }) => author === merging.id).map(({ id }) => id);
  const touched = await filesTouchedBy(repo, own);
  const conflict = await undoRevert(draft, revert).catch(asConflict);
  const clashes = conflict ? conflict.files : [];
  if (clashes.some((file) => !touched.includes(file))) throw conflict;
  await draft.leaveOut(clashes);
  await commitAs(draft, merging, 'Restore');
}

/** Applies again what an undo took off the base. A worker cannot resolve a conflict in this. */
async function restoreUndone(draft: Draft, merging: Merging, steps: Step[]): Promise<void> {
  for (const { commit } of steps) {
    const conflict = await draft.pick(commit).catch(asConflict);
    if (!conflict) continue;
    refuse(
      `${merging.id} was backed out, and no longer applies to ${listed(conflict.files)}. Add an item that does its work again.`,
    );
  }
  await commitAs(draft, merging, 'Restore');
}

async function takeInBase(draft: Draft, setting: Setting, integration: Branch): Promise<void> {
  await mendReverts(draft, setting);
  if (await contains(setting.workspace.repo, integration.tip, setting.base.tip)) return;
  await draft.merge(setting.base.tip);
  await draft.commit(syncSubject(setting.base, integration));
}

function syncSubject(base: Base, integration: Branch): string {
  return `Merge ${mergeName(base)} into ${integration.name}`;
}

export type Synced = { base: Base; integration: Branch; attempt: Attempt };

/** With `alwaysGate`, the gate runs even when the base brings nothing new. */
export async function syncBase(
  workspace: Workspace,
  peers: Peer[],
  alwaysGate = false,
): Promise<Synced> {
  const integration = await ensureIntegration(workspace);
  const base = await baseOf(workspace);
  const isCurrent = await contains(workspace.repo, integration.tip, base.tip);
  if (isCurrent && !alwaysGate) return { base, integration, attempt: { outcome: 'unchanged' } };
  const build = (draft: Draft) => takeInBase(draft, { workspace, base, peers }, integration);
  const attempt = await tryChanges(workspace, { integration, member: INTEGRATION, build });
  return { base, integration, attempt };
}
