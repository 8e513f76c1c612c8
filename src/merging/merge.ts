import { RoomsError, refuse } from '../base/errors.ts';
import { listed } from '../base/text.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { dismiss } from '../launch/stop.ts';
import { approvedWorkspace } from '../project/approval.ts';
import { findWork } from '../project/repos.ts';
import { type Item, workerOf } from '../room/item.ts';
import { asKind, loadRoom, recordIn } from '../room/load.ts';
import { awaitsNextPass } from '../room/review-items.ts';
import { itemIn, type Room } from '../room/room.ts';
import { worktreeOf } from '../workspace/checkouts.ts';
import { integrationBranch, type RoomRepo } from '../workspace/layout.ts';
import { mergeItem } from '../workspace/merge.ts';
import { unpushedSubmodules } from '../workspace/nested.ts';
import { requireCommitted } from './committed.ts';
import { endWaitForBase } from './job-red-base.ts';
import { adviceFor, causeOf, isFailure, type MergeOutcome, outcomeOf } from './outcome.ts';
import { inQueue } from './queue.ts';
import { excuseMerge } from './red-base.ts';
import { sendBack } from './send-back.ts';
import { undoneIn } from './undo-card.ts';
import { peersIn, reportUnasked } from './whereabouts.ts';

/** Merges each item by itself, and ends the workers of those that went in. */
export async function mergeInOrder(
  context: Context,
  name: string,
  ids: string[],
): Promise<MergeOutcome[]> {
  if (ids.length === 0) refuse(`Name the items to merge: rooms merge ${name} T01.`, 'usage');
  const room = await loadRoom(context.home, name);
  for (const id of ids) finishedItem(room, id);
  const outcomes: MergeOutcome[] = [];
  for (const id of ids) {
    const merging = inQueue(context, name, (current) => mergeOne(context, current, id));
    outcomes.push(await merging.catch((error) => refusalOf(error, id, ids.length)));
  }
  const merged = ids.filter((_, index) => outcomes[index]?.ok);
  await Promise.all(merged.map((id) => dismiss(context, { room: name, member: workerOf({ id }) })));
  return outcomes;
}

/** Among several items, one that is refused must not hide what became of the others. */
function refusalOf(error: unknown, id: string, count: number): MergeOutcome {
  if (count === 1 || !(error instanceof RoomsError)) throw error;
  return { ok: false, outcome: 'refused', summary: error.message, id };
}

function isFinished({ state }: Item): boolean {
  return state === 'review' || state === 'done';
}

function finishedItem(room: Room, id: string): Item {
  const item = asKind(recordIn(room, id), 'item');
  if (isFinished(item)) return item;
  return refuse(`${id} is ${item.state}. Only an item that is in review or done can be merged.`);
}

/** Otherwise the base would point at a commit that nobody can fetch. */
async function requirePushedSubmodules(roomRepo: RoomRepo, id: string): Promise<void> {
  const worktree = await worktreeOf(roomRepo, id);
  const paths = worktree ? await unpushedSubmodules(worktree) : [];
  if (paths.length === 0) return;
  refuse(
    `${id}'s commits in the submodule ${listed(paths)} exist only in ${worktree}. Push them, then merge again.`,
  );
}

async function mergeOne(context: Context, room: Room, id: string): Promise<MergeOutcome> {
  const finished = finishedItem(room, id);
  const { title, merged, reviews = '' } = finished;
  await requireCommitted(context, room.name, id, { orLastCopy: true });
  const found = await findWork(context.home, room, finished);
  if (!found && merged) return outcomeOf({ outcome: 'unchanged' }, `${id} is already merged.`, id);
  const { repo, commit } =
    found ?? refuse(`${id} has no branch, so there is nothing to merge. Leave it out.`);
  const judged = itemIn(room, reviews);
  if (judged && !judged.isResearch && !judged.merged) {
    refuse(`${id}'s branch starts from ${reviews}'s, which is not merged. Merge ${reviews} first.`);
  }
  const { workspace } = await approvedWorkspace(context, room, repo);
  await requirePushedSubmodules(workspace, id);
  const branch = integrationBranch(workspace);
  await reportUnasked(context, room, [finished]);
  const undone = undoneIn(room, repo);
  const attempt = await mergeItem(workspace, { id, title, commit, undone }, peersIn(room));

  const excused = await excuseMerge(context, room, { workspace, attempt, id });
  if (excused) return excused;
  if (attempt.outcome === 'passed') await endWaitForBase(context, room);

  return changeRoom(context, room.name, async (change) => {
    // The gate may have taken long enough for someone to send the item back or drop it.
    const item = await change.item(id);
    if (isFailure(attempt)) {
      const reason = `It did not merge into ${branch}. ${causeOf(attempt)}`;
      const outcome = outcomeOf(attempt, `${id} is back with its worker. ${reason}`, id);
      if (isFinished(item))
        await sendBack(
          change,
          item,
          { cause: 'merge', reason, conflicts: outcome.files },
          adviceFor(outcome, branch),
        );
      return outcome;
    }
    const verb = attempt.outcome === 'passed' ? 'is merged into' : 'is already in';
    const outcome = outcomeOf(attempt, `${id} ${verb} ${branch}.`, id);
    if (item.merged === commit && item.state === 'done') return outcome;
    if (isFinished(item)) item.doc.setField('state', 'done');
    item.doc.setField('merged', commit);
    change.log(item, `merged into ${branch}`);
    const text = outcome.summary;
    const quiet = awaitsNextPass(room, item) || undefined;
    change.announce({ to: 'lead', kind: 'status', text, about: id, event: 'merged', quiet });
    return outcome;
  });
}
