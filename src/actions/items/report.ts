// What a worker reports on its item: progress, a need, the end.

import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import { memberIn } from '../../change/actor.ts';
import { type Change, changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import {
  announceBlocked,
  announceFinished,
  blockItem,
  requireOwnItem,
} from '../../items/progress.ts';
import { markTurnEnd } from '../../items/turn-end.ts';
import { requireCommitted } from '../../merging/committed.ts';
import { giveVerdict, type Judged, workSeenBy } from '../../merging/verdict.ts';
import { type Item, isOpen, workerOf } from '../../room/item.ts';
import { finishObjection, prdObjection } from '../../room/item-rules.ts';
import {
  acceptanceOf,
  RESULT_LABELS,
  type Result,
  resultOf,
  setResult,
  tickCriterion,
} from '../../room/item-sections.ts';
import { asKind, loadRoom, recordIn } from '../../room/load.ts';
import { VERDICTS, type Verdict } from '../../room/verdicts.ts';
import { readMember } from '../../sessions/member.ts';
import { defineAction } from '../action.ts';
import { flag, note, recordId, recordIds, roomName, text } from '../inputs.ts';

export const needHelp = defineAction({
  verb: 'need',
  summary: 'Block an item on something that must be provided or decided',
  input: z.object({ room: roomName, id: recordId, text, needs: z.optional(recordId) }),
  run: (context, { room, id, text, needs }) =>
    report(context, room, async (change): Promise<{ id: string; state: string }> => {
      const item = await ownOpenItem(change, id);
      if (needs) await change.record(needs);
      const need = needs ? `${text} (needs ${needs})` : text;
      blockItem(change, item, need);
      announceBlocked(change, item, need);
      return { id, state: 'blocked' };
    }),
});

type Finished = {
  id: string;
  state: string;
  verdict?: Verdict['verdict'];
  judged?: Judged[];
  summary?: string;
};

export const finishItem = defineAction({
  verb: 'done',
  summary: 'Finish an item, or hand it in for review, and report it',
  input: z.object({
    room: roomName,
    id: recordId,
    review: flag,
    force: flag,
    done: note,
    artifacts: note,
    unverified: note,
    next: note,
    /** `all`, or acceptance lines by number: `1,2`. */
    tick: z.optional(z.string()),
    verdict: z.optional(z.enum(VERDICTS)),
    /** With a rejection of the combined work: the items whose authors get the findings. */
    sendBack: z.optional(recordIds),
  }),
  async run(context, input): Promise<Finished> {
    const { id, force, verdict, sendBack: faulted, review = false } = input;
    if (faulted?.length && verdict !== 'changes') {
      refuse('--send-back goes with --verdict changes. Add that, or leave it out.', 'usage');
    }
    if (!force) await requireCommitted(context, input.room, id);
    const seen = verdict ? await judgedWork(context, input.room, id) : [];
    return report(context, input.room, async (change) => {
      const room = await change.room();
      const item = await ownOpenItem(change, id);
      writeResult(item, input);
      for (const index of linesToTick(item, input.tick)) tickCriterion(item.doc, index);
      // Work that was running when the room's PRD was started may still be handed in.
      const hasWorker = readMember(context.home, room.name, workerOf(item))?.launch !== undefined;
      if (!item.isResearch && !hasWorker && !(force && context.actor.kind === 'owner')) {
        refuseOn(prdObjection(room, item));
      }
      if (!force && !verdict) refuseOn(finishObjection(room, item, review));

      const state = review ? 'review' : 'done';
      item.doc.setField('state', state);
      change.log(item, `set state=${state}${force ? ' (forced)' : ''}`);
      const given =
        verdict &&
        (await giveVerdict(change, item, seen, {
          verdict,
          findings: resultOf(item.doc).done,
          faulted,
        }));
      announceFinished(change, room, item, state, given);
      return { id, state, ...(given && { verdict, judged: seen, summary: given.summary }) };
    });
  },
});

function writeResult({ doc }: Item, input: Partial<Result> & { verdict?: string }): void {
  for (const label of RESULT_LABELS) {
    const typed = input[label.toLowerCase() as keyof Result];
    if (typed !== undefined) setResult(doc, label, typed);
  }
  if (!input.verdict) return;
  const { done, next } = resultOf(doc);
  if (!done) refuse('A verdict needs its findings. Give them with --done.');
  if (!next) setResult(doc, 'Next', 'none (the verdict is given)');
}

async function judgedWork(context: Context, name: string, id: string): Promise<Judged[]> {
  const room = await loadRoom(context.home, name);
  const item = asKind(recordIn(room, id), 'item');
  if (!item.isReview) refuse(`${id} reviews nothing, so it gives no verdict. Leave out --verdict.`);
  return workSeenBy(context, room, item);
}

/** A worker that has reported is owed no reminder as its turn ends. */
async function report<Result>(
  context: Context,
  room: string,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  const outcome = await changeRoom(context, room, work);
  const name = memberIn(context.actor, room);
  if (name) await markTurnEnd(context.home, { room, name });
  return outcome;
}

async function ownOpenItem(change: Change, id: string): Promise<Item> {
  const item = await change.item(id);
  requireOwnItem(change.context, change.name, item);
  if (isOpen(item)) return item;
  return refuse(
    `${id} is ${item.state} already. To reopen it: rooms set ${change.name} ${id} state=todo`,
  );
}

function linesToTick(item: Item, typed: string | undefined): number[] {
  const count = acceptanceOf(item.doc).length;
  if (typed === undefined) return [];
  if (typed.trim().toLowerCase() === 'all') return [...Array(count).keys()];
  return typed
    .trim()
    .split(/[\s,]+/)
    .map((number) => {
      if (/^\d+$/.test(number) && Number(number) >= 1 && Number(number) <= count)
        return Number(number) - 1;
      return refuse(
        `${item.id} has no acceptance line "${number}". Use --tick all, or numbers up to ${count}.`,
      );
    });
}
