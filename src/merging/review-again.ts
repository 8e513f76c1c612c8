// A reviewer that asked for changes judges the new work without a turn of the lead.
import { explain } from '../base/errors.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { workerSpec } from '../launch/member-spec.ts';
import { findBranch } from '../project/repos.ts';
import { workerOf } from '../room/item.ts';
import { asKind, loadRecord, loadRoom, recordIn } from '../room/load.ts';
import { isDueToReviewAgain, isHandedIn, REVIEW_AGAIN } from '../room/review-items.ts';
import { reopenWork } from './reopen-work.ts';
import { reviewBriefing } from './review-briefing.ts';
import { wakesOnMessage } from './send-back.ts';

const BRIEFING_LENGTH = 6000;

/**
 * Moves a finished reviewer's worktree to the work as it is now, and gives its briefing. It does
 * nothing for any other record. It runs git, so call it before taking the room's lock.
 */
export async function readyNextPass(context: Context, name: string, id: string): Promise<string> {
  const { home } = context;
  const record = await loadRecord(home, name, id);
  if (record.kind !== 'item' || !record.isReview || !isHandedIn(record)) return '';
  if (await findBranch(home, await loadRoom(home, name), id)) {
    await workerSpec(context, { room: name, item: id });
  }
  const room = await loadRoom(home, name);
  return reviewBriefing(home, room, asKind(recordIn(room, id), 'item'), BRIEFING_LENGTH);
}

/** Tries once. A pass that cannot start is handed to the lead, with the cause. */
export async function reviewAgain(context: Context, name: string, id: string): Promise<void> {
  const ready = await readyNextPass(context, name, id).then(
    (briefing) => ({ briefing }),
    (error) => ({ failure: explain(error) }),
  );
  await changeRoom(context, name, async (change) => {
    const room = await change.room();
    const review = await change.item(id);
    if (!isDueToReviewAgain(room, review)) return;
    const news = { kind: 'status', about: id, event: 'returned' } as const;
    const subject = `${review.reviews ?? 'The combined work'} is handed in again`;
    if ('failure' in ready) {
      review.doc.setField(REVIEW_AGAIN, '');
      change.log(review, 'its next pass could not start');
      const fix = `Then run \`rooms review ${name} ${id} --changes "Look again"\`.`;
      const text = `${subject}, but ${id} could not be given it. ${ready.failure}\n${fix}`;
      change.announce({ ...news, to: 'lead', kind: 'warning', text });
      return;
    }
    review.doc.setField('state', 'doing');
    change.log(review, 'reopened for another pass');
    reopenWork(change, room, review);
    const text = `${subject}, so ${id} is back with you.\n\n${ready.briefing}`;
    change.announce({ ...news, to: workerOf(review), text });
    const quiet = wakesOnMessage(change, review) || undefined;
    const next = quiet ? '' : ` Its worker is not running: \`rooms restart ${name} ${id}\`.`;
    change.announce({ ...news, to: 'lead', text: `${subject}, and is with ${id}.${next}`, quiet });
  });
}
