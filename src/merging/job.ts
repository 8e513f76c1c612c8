// The lead's chores in a room that `rooms do` made. Each step is read off the record, so any
// process can take the next one.

import { refuseOn } from '../base/errors.ts';
import { withLock } from '../base/locks.ts';
import { listed } from '../base/text.ts';
import { SWEEP } from '../change/actor.ts';
import { markClosed } from '../change/brief.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { dismissRoom } from '../launch/stop.ts';
import { findBranch, lenientRoomRepo, requireRepos } from '../project/repos.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { answerOf } from '../room/card-sections.ts';
import { type Item, isOpen } from '../room/item.ts';
import { isInLine, stageOf } from '../room/landing.ts';
import { loadRoom } from '../room/load.ts';
import { waitingForBase } from '../room/next-steps.ts';
import type { Room } from '../room/room.ts';
import { locks } from '../state/locks.ts';
import { baseOf } from '../workspace/integration.ts';
import { lastMerged, sendToCatchUp } from './catch-up.ts';
import { titleChats } from './job-chat.ts';
import { awaitsMerge, hasFailedTooOften, isJob, relayQuestions } from './job-questions.ts';
import { followRedBase } from './job-red-base.ts';
import { currentLandCard, isKeptOpen } from './job-reopened.ts';
import { raiseLandCards, reposToLand } from './land.ts';
import { wasAccepted } from './land-card.ts';
import { mergeInOrder } from './merge.ts';
import type { MergeOutcome } from './outcome.ts';
import { prune } from './prune.ts';
import { isDeclinedFix, waitsOnPullRequest } from './pull-request-job.ts';
import { isBehindRival } from './rivals.ts';
import { sendBack } from './send-back.ts';
import { reportedIn, reportUnasked } from './whereabouts.ts';

export function advanceJob(caller: Context, name: string): Promise<void> {
  const context = { ...caller, actor: SWEEP };
  const lock = locks.job(context.home, name);
  return withLock(lock, () => nextSteps(context, name), Number.POSITIVE_INFINITY);
}

async function nextSteps(context: Context, name: string): Promise<void> {
  let room = await loadRoom(context.home, name);
  if (!isJob(room) || room.items.length === 0) return;
  room = await followRedBase(context, room);
  const waiting = waitingForBase(room);
  const handedIn = await unmerged(context, room);
  await titleChats(context, room, handedIn);
  const ids = handedIn
    .filter((item) => !waiting.includes(item))
    .filter((item) => !hasFailedTooOften(context.home, room, item))
    .map(({ id }) => id);
  const outcomes = ids.length > 0 ? await mergeInOrder(context, name, ids) : [];
  await relayQuestions(context, name);
  refuseOn(outcomes.find(({ outcome }) => outcome === 'refused')?.summary);
  room = await loadRoom(context.home, name);
  if (waitingForBase(room).length > 0) return;
  // Work that was handed in meanwhile has called for another pass.
  if (room.items.some(isOpen) || (await unmerged(context, room)).length > 0) return;

  await putToOwner(context, room, ids.length > 0);
}

/** For a job whose work is all merged. */
async function putToOwner(context: Context, room: Room, hasNewWork: boolean): Promise<void> {
  const { name } = room;
  const card = currentLandCard(room);
  if (await isBehindRival(context, room)) return;
  if (card && (isInLine(card) || (isUndecided(card) && !hasNewWork))) return;
  if (await waitsOnPullRequest(context, room)) return;
  if (
    card?.status === 'final' &&
    !wasAccepted(card) &&
    !stageOf(card) &&
    !isDeclinedFix(card) &&
    !card.doc.field('relayed')
  ) {
    return actOnNo(context, room, card);
  }
  if ((await reposToLand(context, room)).length === 0) {
    if (isKeptOpen(room)) return;
    return finishJob(context, name, await outcomeOfJob(context, room, card));
  }
  const failure = (await raiseLandCards(context, name, { givesWay: true })).find(({ ok }) => !ok);
  if (failure && !failure.redBase) await catchUpWithBase(context, room, failure);
}

async function outcomeOfJob(context: Context, room: Room, card: Card | undefined): Promise<string> {
  await reportUnasked(context, room);
  if (card && wasAccepted(card)) return 'Landed';
  const ids = reportedIn(await loadRoom(context.home, room.name));
  if (ids.length > 0) return `${listed(ids)} reached the base branch without a land card`;
  return card ? 'Landed' : 'Finished with nothing to land';
}

async function unmerged({ home }: Context, room: Room): Promise<Item[]> {
  const items: Item[] = [];
  for (const item of room.items.filter(awaitsMerge)) {
    if (await findBranch(home, room, item.id)) items.push(item);
  }
  return items;
}

async function actOnNo(context: Context, room: Room, { id, doc }: Card): Promise<void> {
  const note = answerOf(doc)?.note;
  if (!note) return finishJob(context, room.name, 'The owner chose not to land it');
  await changeRoom(context, room.name, async (change) => {
    const card = await change.card(id);
    const reason = `The owner said no on ${id}: ${note}`;
    await sendBack(change, await change.item(lastMerged(room)), { cause: 'review', reason });
    card.doc.setField('relayed', 'yes');
    change.save(card);
  });
}

async function catchUpWithBase(context: Context, room: Room, failure: MergeOutcome): Promise<void> {
  const { home } = context;
  const base = await baseOf(await lenientRoomRepo(home, room, requireRepos(home, room)[0]));
  await changeRoom(context, room.name, (change) => sendToCatchUp(change, base, failure));
}

/** Pruning keeps whatever has not landed. */
export async function finishJob(context: Context, room: string, outcome: string): Promise<void> {
  const isOver = await changeRoom(context, room, async (change) => {
    // Another `rooms do` may have added an item since the last look.
    if ((await change.room()).items.some(isOpen)) return false;
    await markClosed(change, outcome);
    return true;
  });
  if (!isOver) return;
  await dismissRoom(context, { room });
  await prune(context, { room, yes: true });
}
