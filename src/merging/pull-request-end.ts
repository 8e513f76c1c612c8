// A pull request has been merged or closed. Its card's `pr_state` is written last, so that after a
// kill it is still followed and every step is taken again.
import { explain, RoomsError } from '../base/errors.ts';
import { markClosed } from '../change/brief.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { fetchBranch } from '../github/branches.ts';
import { setOpened, setStandingPushes } from '../github/choices.ts';
import { dismissRoom } from '../launch/stop.ts';
import { lenientRoomRepo } from '../project/repos.ts';
import { NO_ACTIVITY } from '../room/activity.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { isOpen } from '../room/item.ts';
import { loadRoom } from '../room/load.ts';
import { nextStepsOf } from '../room/next-steps.ts';
import { cardsWithOpenPullRequest, pullRequestOn } from '../room/pull-request.ts';
import type { Room } from '../room/room.ts';
import { advance } from '../workspace/advance.ts';
import { findIntegration, readNote, writeNote } from '../workspace/integration.ts';
import { catchUpWithMerge } from '../workspace/landing.ts';
import type { RoomRepo } from '../workspace/layout.ts';
import { contains, shortCommit, tipOf } from '../workspace/refs.ts';
import { inMergeQueue } from '../workspace/trial.ts';
import { reposToLand } from './land.ts';
import { landCards } from './land-card.ts';
import { prune } from './prune.ts';
import { isDeclinedFix } from './pull-request-job.ts';
import { type Followed, keysInLog } from './pull-request-news.ts';
import { doneButUnmerged } from './whereabouts.ts';

export async function endPullRequest(context: Context, followed: Followed): Promise<void> {
  const { home, progress } = context;
  const { room, card, pull } = followed;
  const roomRepo = await lenientRoomRepo(home, room, card.doc.field('repo'));
  setStandingPushes(home, card, 0);
  setOpened(home, card, false);
  const end = pull.state === 'merged' ? takeInMerge : askAboutClosed;
  await inMergeQueue({ paths: home, room: room.name, show: progress }, () =>
    end(context, followed, roomRepo),
  );
  if (pull.state !== 'merged') return;
  if ((await loadRoom(home, room.name)).brief.closed) await tidyUp(context, room.name);
  await changeRoom(context, room.name, (change) => setField(change, card, 'pr_state', 'merged'));
}

async function takeInMerge(
  context: Context,
  followed: Followed,
  roomRepo: RoomRepo,
): Promise<void> {
  const { room, card, pull } = followed;
  const { repo } = roomRepo;
  const remote = card.doc.field('pr_base_remote');
  const tip = await fetchBranch({ repo, remote, branch: pull.base });
  const { mergeCommit = tip } = pull;
  const landed = (await contains(repo, tip, mergeCommit)) ? mergeCommit : tip;
  const remark = await fastForwardBase(repo, pull.base, tip);
  const integration = await findIntegration(roomRepo);
  if (integration) {
    // The last push may have come too late, or others may have pushed after it.
    const merged = (await contains(repo, integration.tip, pull.head))
      ? pull.head
      : ((await readNote(roomRepo, 'roomsPushed')) ?? card.doc.field('commit'));
    await catchUpWithMerge(roomRepo, integration, { merged, landed });
  }

  const hasMore = await hasWorkToLand(context, await loadRoom(context.home, room.name));
  const outcome = `Pull request #${pull.number} was merged into ${pull.base} as ${shortCommit(landed)}`;
  await changeRoom(context, room.name, async (change) => {
    const key = `github ${pull.id} merged`;
    if (keysInLog(context, room.name).has(key)) return;
    const current = await change.room();
    const isOver = !current.brief.closed && !hasMore && isFinished(current, card);
    if (isOver) await markClosed(change, outcome);
    await setField(change, card, 'landed', landed);
    withdrawLandCards(change, current, repo, 'its pull request was merged');
    const news = { from: 'rooms', kind: 'status', about: card.id } as const;
    const quiet = isOver || current.brief.closed ? true : undefined;
    change.announce({ ...news, to: 'lead', text: `${outcome}.`, event: 'landed', key, quiet });
    if (remark) change.announce({ ...news, to: 'owner', text: `${outcome}. ${remark}` });
  });
}

/** Says why not, when the owner's branch has to stay where it is. */
async function fastForwardBase(
  repo: string,
  name: string,
  to: string,
): Promise<string | undefined> {
  const tip = await tipOf(repo, name);
  if (!tip || (await contains(repo, tip, to))) return undefined;
  const fix = `Your ${name} does not have it yet, so pull it yourself.`;
  if (!(await contains(repo, to, tip))) return `${fix} It has commits that are not on GitHub.`;
  try {
    await advance(repo, { name, tip }, to);
    return undefined;
  } catch (error) {
    if (error instanceof RoomsError) return `${fix} ${explain(error)}`;
    throw error;
  }
}

/** A fix that the owner declined does not count. It stays on the integration branch. */
async function hasWorkToLand(context: Context, room: Room): Promise<boolean> {
  const isWanted = (repo: string) => !landCards(room, repo).slice(-1).some(isDeclinedFix);
  if ((await reposToLand(context, room)).some(isWanted)) return true;
  return (await doneButUnmerged(context.home, room)).length > 0;
}

function isFinished(room: Room, merged: Card): boolean {
  return (
    !room.items.some(isOpen) &&
    !room.cards.some((card) => card.type !== 'land' && isUndecided(card)) &&
    nextStepsOf(room, NO_ACTIVITY).every(({ step }) => step === 'land') &&
    cardsWithOpenPullRequest(room).every(({ id }) => id === merged.id)
  );
}

async function askAboutClosed(
  context: Context,
  followed: Followed,
  roomRepo: RoomRepo,
): Promise<void> {
  const { room, card, pull } = followed;
  // From here on the work counts as not landed, so nothing prunes it.
  if (await findIntegration(roomRepo)) await writeNote(roomRepo, 'roomsPushed', '');
  await changeRoom(context, room.name, async (change) => {
    const current = await change.room();
    if (pullRequestOn(await change.card(card.id))?.state !== 'open') return;
    await setField(change, card, 'pr_state', 'closed');
    withdrawLandCards(change, current, roomRepo.repo, 'its pull request was closed');
    if (current.brief.closed) return;
    await openCard(change, {
      type: 'closedPullRequest',
      title: `Pull request #${pull.number}, "${room.title}", was closed without merging. What now?`,
      why: `${card.doc.field('pr_url')}\n\nThe work is still here. If you reopen the pull request on GitHub, the new land card takes it up again.`,
    });
  });
}

function withdrawLandCards(change: Change, room: Room, repo: string, reason: string): void {
  for (const card of landCards(room, repo).filter(isUndecided)) supersedeCard(change, card, reason);
}

async function setField(change: Change, { id }: Card, key: string, value: string): Promise<void> {
  const card = await change.card(id);
  card.doc.setField(key, value);
  change.save(card);
}

/** The owner's answer to a closed pull request. Pruning keeps whatever has not landed. */
export async function giveUp(context: Context, room: string): Promise<void> {
  await changeRoom(context, room, async (change) => {
    if ((await change.room()).brief.closed) return;
    await markClosed(change, 'Its pull request was closed without merging');
  });
  await tidyUp(context, room);
}

async function tidyUp(context: Context, room: string): Promise<void> {
  await dismissRoom(context, { room });
  await prune(context, { room, yes: true });
}
