// The inbox, its cards and their receipts.
import { type Context, Hono } from 'hono';
import * as z from 'zod/mini';
import { answerCard } from '../../src/actions/cards/answer.ts';
import { askBack, stopCall } from '../../src/actions/cards/discuss.ts';
import { showChanges } from '../../src/actions/merging/diff.ts';
import { refuse } from '../../src/base/errors.ts';
import { normalId, splitId } from '../../src/record/layout.ts';
import { onlyOwnerAnswers } from '../../src/room/card.ts';
import { asKind, loadRecord } from '../../src/room/load.ts';
import { inboxOf } from '../../src/snapshot/inbox.ts';
import { recordJson } from '../../src/snapshot/record-json.ts';
import { readBody } from './body.ts';
import type { PageEnv } from './guard.ts';
import { markupOf } from './markup.ts';
import { diffReply, documentReply, inboxReply, landingOf, receiptOf } from './replies.ts';
import {
  asOwner,
  clientIdField,
  type RouteContext,
  refreshAfter,
  viewNamed,
} from './route-context.ts';
import type { AnswerReply } from './shapes.ts';

const MOST_RECEIPTS = 200;
const ANSWERS_REMEMBERED = 500;

const maybeText = z.optional(z.string());
const answerBody = z.object({
  choice: z.string(),
  note: maybeText,
  answers: z.optional(z.array(z.string())),
  if_match: maybeText,
  ...clientIdField,
});
const stopBody = z.partial(answerBody);
const questionBody = z.object({ text: z.string(), ...clientIdField });

type CardRequest = Context<PageEnv, '/cards/:room/:id'>;

export function cardRoutes(shared: RouteContext): Hono<PageEnv> {
  const { home, live } = shared;
  /** A prompt's answer is not stored on disk, so repeats are detected in memory. */
  const earlierAnswers = new Map<string | undefined, AnswerReply>();

  async function readRecord({ room, id }: { room: string; id: string }) {
    return recordJson(home, room, await loadRecord(home, room, id));
  }

  async function answer(c: CardRequest, body: z.output<typeof answerBody>) {
    const { room, id } = c.req.param();
    if (c.var.access !== 'full') await refuseIfOwnerOnly(shared, room, id);
    const context = asOwner(shared, c.req.path, body.client_id);
    const earlier = earlierAnswers.get(context.requestId);
    if (earlier) return c.json(earlier, 202);

    const { choice, note, answers } = body;
    const input = { room, id, choice, note, answers, ifMatch: body.if_match };
    const outcome = await refreshAfter(shared, room, answerCard(context, input));
    if (outcome.already) return c.json({ already: true, choice: outcome.choice, by: outcome.by });
    const reply: AnswerReply = { receipt_id: outcome.receipt_id, effect: outcome.effect };
    if (earlierAnswers.size >= ANSWERS_REMEMBERED) earlierAnswers.clear();
    if (context.requestId) earlierAnswers.set(context.requestId, reply);
    return c.json(reply, 202);
  }

  return new Hono<PageEnv>()
    .get('/inbox', (c) => c.json(inboxReply(live.current, c.var.access ?? 'read')))
    .get('/receipts', (c) => {
      const ids = (c.req.query('ids') ?? '').split(',').filter(Boolean);
      if (ids.length > MOST_RECEIPTS) refuse(`Ask for ${MOST_RECEIPTS} receipts at most.`, 'usage');
      const { rooms } = live.current;
      return c.json(
        ids.map((id) => {
          const receipt = receiptOf(home, rooms, id);
          if (receipt.delivery === 'unknown') return receipt;
          return { ...receipt, landing: landingOf(home, rooms, id) };
        }),
      );
    })
    .get('/cards/:room/:id', async (c) => {
      const { room, id } = c.req.param();
      const { cards, goingAhead, pausedCalls, waitingOnTeam } = inboxOf([
        await viewNamed(shared, room),
      ]);
      const card = [...cards, ...goingAhead, ...pausedCalls, ...waitingOnTeam].find(
        (open) => open.id === normalId(id),
      );
      if (card?.member) return c.json(card);
      return c.json({ room, ...card, ...(await readRecord({ room, id })) });
    })
    .get('/cards/:room/:id/document', async (c) => {
      const { room, id } = c.req.param();
      const { prompts } = (await viewNamed(shared, room)).activity;
      const prompt = prompts.find((open) => open.id === normalId(id));
      if (prompt) return c.json({ title: prompt.title, body: markupOf(prompt.detail) });
      return c.json(documentReply(await readRecord({ room, id })));
    })
    .get('/cards/:room/:id/diff', async (c) =>
      c.json(diffReply(await showChanges(asOwner(shared), c.req.param()))),
    )
    .post('/cards/:room/:id/answer', async (c) => answer(c, await readBody(c, answerBody)))
    .post('/cards/:room/:id/question', async (c) => {
      const { room, id } = c.req.param();
      const { text, client_id } = await readBody(c, questionBody);
      const context = asOwner(shared, c.req.path, client_id);
      return c.json(await refreshAfter(shared, room, askBack(context, { room, id, text })), 202);
    })
    .post('/cards/:room/:id/stop', async (c) => {
      const { room, id } = c.req.param();
      const { choice, ...body } = await readBody(c, stopBody);
      if (choice) return answer(c, { choice, ...body });
      const context = asOwner(shared, c.req.path, body.client_id);
      return c.json(
        await refreshAfter(shared, room, stopCall(context, { room, id, note: body.note })),
        202,
      );
    });
}

/** Reads the file, since the snapshot may not have the card yet. */
async function refuseIfOwnerOnly({ home }: RouteContext, room: string, id: string): Promise<void> {
  const isPrompt = splitId(normalId(id))?.prefix === 'Q';
  const record = isPrompt ? undefined : await loadRecord(home, room, id);
  if (record && !record.edit && !onlyOwnerAnswers(asKind(record, 'card'))) return;
  const fix = 'Open the sign-in link from `rooms serve --pair` first.';
  refuse(
    `Only the owner answers ${normalId(id)}, and this browser is not signed in. ${fix}`,
    'forbidden',
  );
}
