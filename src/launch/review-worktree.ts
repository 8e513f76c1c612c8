// Keeps a reviewer's worktree on the commit that it is to judge.

import { DETACHED, git } from '../base/git.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { findWork } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { moveRemoteWork } from '../remote/targets/sync.ts';
import { type Item, workerOf } from '../room/item.ts';
import { awaitedBy, REVIEWED_COMMIT } from '../room/review-items.ts';
import { itemIn, type Room } from '../room/room.ts';
import { uncommittedIn } from '../workspace/checkouts.ts';
import { findIntegration } from '../workspace/integration.ts';
import { branchOf, type RoomRepo } from '../workspace/layout.ts';
import { backUp } from '../workspace/leftovers.ts';
import { commitsOnlyIn, revParse, shortCommit } from '../workspace/refs.ts';
import { isSetUpCurrent, setUp } from '../workspace/set-up.ts';
import type { LaunchSpec } from './build-spec.ts';

/** Where the work that a review item judges is now. */
async function commitToJudge(
  home: Home,
  room: Room,
  { reviews }: Item,
  roomRepo: RoomRepo,
): Promise<string | undefined> {
  if (!reviews) return (await findIntegration(roomRepo))?.tip;
  const judged = itemIn(room, reviews);
  return judged && (await findWork(home, room, judged))?.commit;
}

type Request = { room: Room; review: Item; spec: LaunchSpec; isNew: boolean };

/** Notes the commit in the item. A worktree from an earlier pass is moved to it first. */
export async function followJudgedWork(context: Context, request: Request): Promise<void> {
  const { room, review, spec, isNew } = request;
  if (!spec.setUp) return;
  // While the author is at work, its branch is no finished thing to judge.
  if (!isNew && awaitedBy(room, review).length > 0) return;
  const commit = isNew
    ? await revParse(spec.cwd, 'HEAD')
    : await commitToJudge(context.home, room, review, spec.setUp.workspace);
  if (!commit || commit === review.doc.field(REVIEWED_COMMIT)) return;
  const backup = isNew ? undefined : await moveTo(context, request, commit);
  await changeRoom(context, room.name, async (change) => {
    const item = await change.item(review.id);
    item.doc.setField(REVIEWED_COMMIT, commit);
    if (item.doc.field('verdict')) item.doc.setField('verdict', '');
    const kept = backup ? `; its own changes are kept in ${backup}` : '';
    change.log(item, `its worktree holds ${shortCommit(commit)}${kept}`);
  });
}

/** Gives the ref that keeps the reviewer's own changes, if it had any. */
async function moveTo(
  context: Context,
  { room, review, spec }: Request,
  commit: string,
): Promise<string | undefined> {
  const member = workerOf(review);
  if (!spec.setUp || (await moveRemoteWork(context, room.name, member, commit))) return undefined;
  const { workspace, ...options } = spec.setUp;
  const branch = branchOf(workspace, member);
  const judged = [commit, review.doc.field(REVIEWED_COMMIT)].filter(Boolean);
  const own = [
    ...(await uncommittedIn(spec.cwd)),
    ...(await commitsOnlyIn(spec.cwd, ['HEAD', branch], judged)),
  ];
  const backup = own.length > 0 ? await backUp(workspace, { member, branch }) : undefined;
  await git(spec.cwd, ['checkout', '-q', '--force', '-B', branch, commit], DETACHED);
  if (!(await isSetUpCurrent(workspace, spec.cwd))) await setUp(workspace, spec.cwd, options);
  return backup;
}
