// What a job does while its pull request is open.
import { shorten } from '../base/text.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { openPullRequestIn } from '../github/push-fix.ts';
import { lenientRoomRepo, requireRepos } from '../project/repos.ts';
import { NO_ACTIVITY } from '../room/activity.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { answerOf } from '../room/card-sections.ts';
import { resultOf } from '../room/item-sections.ts';
import { nextStepsOf, REWORKED_AFTER } from '../room/next-steps.ts';
import type { Room } from '../room/room.ts';
import { findIntegration, hasUnlandedWork } from '../workspace/integration.ts';
import { landCards } from './land-card.ts';

/** A no without a note, on a card for a fix. The pull request stays as it is. */
export function isDeclinedFix({ status, doc }: Card): boolean {
  const answer = status === 'final' && doc.field('updates') ? answerOf(doc) : undefined;
  return answer?.choice === 'b' && !answer.note;
}

/** For a job whose work is all merged: whether its next step is GitHub's or the owner's. */
export async function waitsOnPullRequest(context: Context, room: Room): Promise<boolean> {
  if (room.cards.some((card) => card.type === 'closedPullRequest' && isUndecided(card)))
    return true;
  const [repo] = requireRepos(context.home, room);
  const card = landCards(room, repo).at(-1);
  if (!card || !openPullRequestIn(room, repo)) return false;
  const roomRepo = await lenientRoomRepo(context.home, room, repo);
  const isDeclined =
    isDeclinedFix(card) && card.doc.field('commit') === (await findIntegration(roomRepo))?.tip;
  if (!isDeclined && (await hasUnlandedWork(roomRepo))) return false;
  await reportUnchanged(context, room);
  return true;
}

/** A worker may find nothing to change, as after a flaky check. Then only the owner can go on. */
async function reportUnchanged(context: Context, room: Room): Promise<void> {
  const unchangedIn = (current: Room) =>
    nextStepsOf(current, NO_ACTIVITY)
      .filter(({ step, item }) => step === 'land' && item.doc.field(REWORKED_AFTER))
      .map(({ item }) => item);
  if (unchangedIn(room).length === 0) return;
  await changeRoom(context, room.name, async (change) => {
    for (const item of unchangedIn(await change.room())) {
      item.doc.setField(REWORKED_AFTER, '');
      change.log(item, 'changed nothing in its pull request');
      const text = `${item.id} changed nothing in its pull request. ${shorten(resultOf(item.doc).done, 500)}`;
      change.announce({ to: 'owner', kind: 'status', text: text.trim(), about: item.id });
    }
  });
}
