import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import { memberIn, senderName } from '../../change/actor.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { readyNextPass } from '../../merging/review-again.ts';
import { sendBack } from '../../merging/send-back.ts';
import { commitOfWork, type Judged, rejectWork, workSeenBy } from '../../merging/verdict.ts';
import type { Item } from '../../room/item.ts';
import { workerOf } from '../../room/item.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { asKind, loadRoom, recordIn } from '../../room/load.ts';
import { builds } from '../../room/next-steps.ts';
import type { Room } from '../../room/room.ts';
import { itemIn } from '../../room/room.ts';
import { addVerdict, type Verdict } from '../../room/verdicts.ts';
import { shortCommit } from '../../workspace/refs.ts';
import { defineAction } from '../action.ts';
import { flag, recordId, roomName, text } from '../inputs.ts';

export const reviewItem = defineAction({
  verb: 'review',
  summary: 'Accept an item that is in review, or send it back to its worker',
  input: z.object({ room: roomName, id: recordId, accept: flag, changes: z.optional(text) }),
  async run(context, { room, id, accept, changes }) {
    if (Boolean(accept) === Boolean(changes)) {
      refuse('Give either --accept or --changes "<what to change>".', 'usage');
    }
    const { by, work, reviewer } = await judgeAndWork(context, room, id);
    const briefing = changes ? await readyNextPass(context, room, id) : '';
    const verdict: Verdict['verdict'] = changes ? 'changes' : 'accept';
    const { commit, outdated } = work;
    const judged = { id, verdict, commit, outdated };
    return changeRoom(context, room, async (change) => {
      refuseOn(closedObjection(await change.room()));
      const item = await change.item(id);
      if (memberIn(context.actor, room) === workerOf(item)) {
        refuse(`A worker cannot review its own item. Leave ${id} to the lead.`, 'forbidden');
      }
      if (item.state !== 'review' && !((changes || reviewer) && item.state === 'done')) {
        refuse(
          `${id} is ${item.state}, not in review. Its worker puts it there with \`rooms done --review\`.`,
        );
      }
      const sentBack = { ...judged, state: 'doing', summary: `${id} is back with its worker.` };
      if (changes && reviewer) {
        await rejectWork(change, await change.item(reviewer), work, changes);
        return sentBack;
      }
      if (!item.isReview) addVerdict(item.doc, { verdict, by, commit, findings: changes ?? '' });
      if (changes) {
        await sendBack(change, item, { cause: 'review', reason: changes }, briefing);
        return sentBack;
      }
      item.doc.setField('state', 'done');
      change.log(item, 'accepted in review');
      const since = outdated
        ? ` It has changed since ${shortCommit(commit)}, which was judged.`
        : '';
      const summary = describeAccepted(await change.room(), item) + since;
      change.announce({ to: 'lead', kind: 'status', text: summary, about: id, event: 'accepted' });
      return { ...judged, state: 'done', summary };
    });
  },
});

type Judging = { by: string; work: Judged; reviewer?: string };

/** The worker of a review item judges the commit that it was given. Anyone else judges the tip. */
async function judgeAndWork(context: Context, name: string, id: string): Promise<Judging> {
  const room = await loadRoom(context.home, name);
  const item = asKind(recordIn(room, id), 'item');
  const by = senderName(context.actor, name);
  const review = itemIn(room, by.toUpperCase());
  const seen = review && (await workSeenBy(context, room, review)).find((it) => it.id === id);
  if (seen) return { by: review.id, work: seen, reviewer: review.id };
  return {
    by,
    work: { id, commit: await commitOfWork(context.home, room, item), outdated: false },
  };
}

function describeAccepted(room: Room, item: Item): string {
  const isLeft = builds(room, item) && !item.merged;
  return `${item.id} is accepted${isLeft ? ', and ready to merge' : ' and done'}.`;
}
