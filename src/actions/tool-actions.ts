// Some commands choose what to do by their flags. A tool has one action, so these choose for it.
import * as z from 'zod/mini';
import { refuse } from '../base/errors.ts';
import { asIfLeadYielded } from '../snapshot/yielded.ts';
import { defineAction } from './action.ts';
import { answerCard } from './cards/answer.ts';
import { replyOnCard } from './cards/discuss.ts';
import { newRefinement, reviewPrd, reviewRefinement } from './cards/prd.ts';
import { startPrd } from './cards/start-prd.ts';
import { flag, note, recordId } from './inputs.ts';
import { roomStatus } from './rooms/status.ts';
import { spawnReady, spawnWorker } from './sessions/spawn.ts';

export const statusOrYield = defineAction({
  verb: 'status',
  summary: roomStatus.summary,
  input: z.extend(roomStatus.input, { yield: flag }),
  async run(context, input) {
    const view = await roomStatus(context, input);
    return input.yield ? asIfLeadYielded(view) : view;
  },
});

export const answerOrReply = defineAction({
  verb: 'answer',
  summary: answerCard.summary,
  input: z.extend(z.partial(answerCard.input, { choice: true }), { reply: note }),
  async run(context, { choice, reply, ...card }) {
    if (choice && !reply) return answerCard(context, { ...card, choice });
    if (reply && !choice) return replyOnCard(context, { ...card, text: reply });
    return refuse('Give either `choice` or `reply`.', 'usage');
  },
});

export const spawnOneOrReady = defineAction({
  verb: 'spawn',
  summary: spawnWorker.summary,
  input: z.extend(z.partial(spawnWorker.input, { item: true }), { ready: flag }),
  async run(context, { item, ready, ...choices }) {
    if (item && !ready) return spawnWorker(context, { ...choices, item });
    if (ready && !item) return spawnReady(context, choices);
    return refuse('Give either `item` or `ready`.', 'usage');
  },
});

export const startOrReviewPrd = defineAction({
  verb: 'prd',
  summary: 'Start a PRD (`new`), or put it to the owner (`review`)',
  input: z.extend(reviewPrd.input, { step: z.enum(['new', 'review']) }),
  run: async (context, { room, step }) =>
    step === 'new' ? startPrd(context, { room }) : reviewPrd(context, { room }),
});

export const draftOrReviewRefinement = defineAction({
  verb: 'rf',
  summary: 'Draft a change to an agreed PRD, or put the draft `id` to the owner',
  input: z.extend(z.partial(newRefinement.input, { title: true, touches: true }), {
    id: z.optional(recordId),
    quote: note,
  }),
  async run(context, { room, id, quote, title, touches = [], supersedes }) {
    if (title && !id) return newRefinement(context, { room, title, touches, supersedes, quote });
    if (id && !title) return reviewRefinement(context, { room, id, quote });
    return refuse('Give either `title` and `touches`, or `id`.', 'usage');
  },
});
