// Takes an item's own change off the integration branch, and nothing else.
import { refuse } from '../base/errors.ts';
import { listed, oneLine } from '../base/text.ts';
import { authorsOf, COPY, type Peer } from './authors.ts';
import { type History, historyOf, type Step, standingOf, trailer } from './commits.ts';
import { asConflict, type Draft } from './draft.ts';
import { type Branch, baseOf, ensureIntegration } from './integration.ts';
import { keepWhatBaseHas, spareWhatBaseHas, standingReverts } from './kept.ts';
import { branchOf, type Workspace } from './layout.ts';
import { type Part, partsOf } from './parts.ts';
import { commitOf, commitsOnlyIn, makeBranch, tipOf } from './refs.ts';
import { type Trial, tryChanges } from './trial.ts';
import { isAllUndone, stepsUndone, type Undone } from './undo.ts';

export type Setting = { workspace: Workspace; base: Branch; peers: Peer[] };

/** Gives nothing when rooms never merged the item. */
export async function revertItem(
  workspace: Workspace,
  { id, title, merged }: Peer & { title: string },
  peers: Peer[],
  undone: Undone[],
): Promise<Trial | { outcome: 'unchanged' } | undefined> {
  const { repo } = workspace;
  const integration = await ensureIntegration(workspace);
  const history = await historyOf(workspace, integration.tip);
  const { applied, reverts } = standingOf(history, id);
  if (applied.length === 0) return reverts.length > 0 ? { outcome: 'unchanged' } : undefined;
  const lost = await stepsUndone(workspace, { id, tip: integration.tip }, undone);
  if (isAllUndone(history, id, lost)) {
    refuse(
      `${id} was backed out with its landing, so there is nothing to revert. To restore it, merge it again.`,
    );
  }
  const setting = { workspace, base: await baseOf(workspace), peers };
  // The record forgets the merged commit, so a pruned item needs its branch to be merged again.
  const branch = branchOf(workspace, id);
  // An item that came in on another's branch has no merged commit on record.
  const last =
    merged || history.steps.findLast(({ item, parents }) => item === id && parents[1])?.parents[1];
  const work = last && !(await tipOf(repo, branch)) && (await commitOf(repo, last));
  if (work) await makeBranch(repo, branch, work);
  const subject = `Revert ${id}: ${oneLine(title)}`;
  const build = (draft: Draft) => takeOut(draft, setting, { history, id, steps: applied }, subject);
  return tryChanges(workspace, { integration, member: id, build });
}

/** Commits the reverse of what an item wrote in these steps. */
async function takeOut(
  draft: Draft,
  setting: Setting,
  { history, id, steps }: { history: History; id: string; steps: Step[] },
  subject: string,
): Promise<void> {
  const { workspace, base } = setting;
  const { repo } = workspace;
  const own: string[] = [];
  for (const step of steps) own.push(...(await ownCommits(draft, setting, step)));
  for (const commit of own.reverse()) await draft.undo(commit);

  const unlanded = await commitsOnlyIn(repo, [draft.head], [base.tip, ...history.squashed]);
  const ofItem = history.steps.filter(({ item }) => item === id);
  const kept = ofItem.every(({ commit }) => unlanded.includes(commit))
    ? await spareWhatBaseHas(draft, { ...history, steps: ofItem }, base.tip)
    : [];
  await draft.commitExact(subject, trailer(workspace, 'Revert', id), ...kept);
}

/** Commits that hold the item's share of a step. An inexact merge is made again, part by part. */
async function ownCommits(draft: Draft, setting: Setting, step: Step): Promise<string[]> {
  const parts = await mixedParts(setting, step);
  if (!parts) return [step.commit];
  const start = draft.head;
  const own: string[] = [];
  await draft.reset(`${step.commit}^`);
  for (const { author, commit } of parts) {
    const conflict = await draft.merge(commit, author === COPY).catch(asConflict);
    if (conflict) {
      refuse(
        `${step.item} cannot be taken out alone: its merge also settled a conflict between other work, in ${listed(conflict.files)}. Add an item that takes it out.`,
      );
    }
    const made = await draft.commit(`The work of ${author}`);
    if (author === step.item) own.push(made);
  }
  await draft.reset(start);
  return own;
}

/** The parts of a merge that brought more than its item's own work. */
async function mixedParts(
  { workspace, base, peers }: Setting,
  { item: id, commit: step, parents: [target, commit], isExact }: Step,
): Promise<Part[] | undefined> {
  if (isExact || !target || !commit) return undefined;
  // Once the step has landed, the base has the item's commits too. So take the base as it was.
  const flags = ['--first-parent', '--ancestry-path'];
  const landing = (await commitsOnlyIn(workspace.repo, [base.tip], [step], flags)).at(-1);
  const arrival = { id, commit, target, base: landing ? `${landing}^` : base.tip, peers };
  const parts = partsOf(await authorsOf(workspace, arrival), id);
  return parts.some(({ author }) => author !== id) ? parts : undefined;
}

/** Run before the base is merged in, so that the reverts take nothing off it that they should not. */
export async function mendReverts(draft: Draft, setting: Setting): Promise<void> {
  const { workspace, base } = setting;
  const start = draft.head;
  const history = await historyOf(workspace, draft.head);
  for (const revert of standingReverts(history).filter(({ isExact }) => !isExact)) {
    const { undone, applied } = standingOf(history, revert.item);
    const unlanded = await commitsOnlyIn(
      workspace.repo,
      [revert.commit],
      [base.tip, ...history.squashed],
    );
    if (applied.length === 0 && unlanded.length > 0) {
      await redoRevert(draft, setting, history, revert, undone);
    }
  }
  const mended = draft.head === start ? history : await historyOf(workspace, draft.head);
  await keepWhatBaseHas(draft, { roomRepo: workspace, history: mended, base });
}

/** The first release reverted whole merges, with whatever else they had brought in. */
async function redoRevert(
  draft: Draft,
  setting: Setting,
  history: History,
  { item, commit }: Step,
  undone: Step[],
): Promise<void> {
  const mixed = await Promise.all(undone.map((step) => mixedParts(setting, step)));
  if (!mixed.some(Boolean)) return;
  const { workspace } = setting;
  await draft.undo(commit);
  await draft.commitExact(`Restore ${item}, to revert it alone`, trailer(workspace, 'Merge', item));
  await takeOut(draft, setting, { history, id: item, steps: undone }, `Revert ${item} alone`);
}
