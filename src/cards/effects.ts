// What answering or withdrawing each kind of card does, besides changing the card.
import type { Change } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Card, isYes } from '../room/card.ts';
import type { CardType } from '../room/card-kinds.ts';
import type { Answer } from '../room/card-sections.ts';
import { describeStage, LANDING } from '../room/landing.ts';
import { settleAgreement, withdrawAgreement } from './agreement.ts';
import { requireSameWording } from './stale-agreement.ts';

/** A returned sentence tells the lead and the owner what was done. */
type Effect = {
  /** Runs on a yes, before it is recorded and outside the room's lock. Refusing leaves the card open. */
  onYes?(context: Context, room: string, card: Card, choice: string): Promise<string | undefined>;
  /** The same for any other answer. */
  onNo?(context: Context, room: string, card: Card): Promise<void>;
  /** Runs in the change that records any answer, so both are written or neither is. */
  withAnswer?(change: Change, card: Card, answer: Answer): Promise<string | undefined>;
  /** Runs once any answer is recorded, outside the room's lock. */
  afterAnswer?(context: Context, room: string): Promise<void>;
  /** Runs in the change that withdraws the card. */
  onWithdraw?(change: Change, card: Card): Promise<void>;
};

const NO_EFFECT: Effect = {};
const AGREEMENT: Effect = {
  onYes: requireSameWording,
  withAnswer: settleAgreement,
  onWithdraw: withdrawAgreement,
};

async function requireNotLanded(context: Context, room: string, card: Card): Promise<void> {
  await (await import('../merging/interrupted.ts')).requireNotLanded(context, room, card);
}

/** Reached by a yes that could not land at once. */
async function joinLandingLine(_: Change, card: Card, { choice }: Answer) {
  if (!isYes(card, choice)) return undefined;
  card.doc.setField(LANDING, 'queued');
  return describeStage({ ...card, status: 'final' });
}

// The larger modules are loaded on demand, since most answers need none of them.
export const EFFECTS: Record<CardType, Effect> = {
  decision: NO_EFFECT,
  premise: NO_EFFECT,
  ask: NO_EFFECT,
  todo: NO_EFFECT,
  prd: AGREEMENT,
  refinement: AGREEMENT,
  land: {
    async onYes(context, room, card, choice) {
      const { landFromCard } = await import('../merging/land.ts');
      return landFromCard(context, room, card, choice);
    },
    onNo: requireNotLanded,
    withAnswer: joinLandingLine,
    async afterAnswer(context, room) {
      const { advanceJob } = await import('../merging/job.ts');
      // If the job's next step fails, the sweeper tries it again and reports it.
      await advanceJob(context, room).catch(() => {});
    },
  },
  undo: {
    async onYes(context, room, card) {
      const { undoFromCard } = await import('../merging/undo.ts');
      return undoFromCard(context, room, card);
    },
    onNo: requireNotLanded,
    withAnswer: joinLandingLine,
  },
  closedPullRequest: {
    async onYes(context, room) {
      const { raiseLandCards } = await import('../merging/land.ts');
      return (await raiseLandCards(context, room)).map(({ summary }) => summary).join('\n');
    },
    async onNo(context, room) {
      const { giveUp } = await import('../merging/pull-request-end.ts');
      await giveUp(context, room);
    },
  },
  budget: {
    async onYes(context, room, card) {
      const { raiseBudget } = await import('../project/budget.ts');
      return raiseBudget(context, room, card);
    },
  },
  team: {
    async onYes(context, room, card) {
      const { approveFromCard } = await import('../project/approval.ts');
      return approveFromCard(context, room, card);
    },
  },
  setup: {
    async onYes(context, _room, card) {
      const { acceptSetup } = await import('../project/setup-card.ts');
      return acceptSetup(context, card);
    },
    async withAnswer(change, card) {
      const { declineSetup } = await import('../project/setup-card.ts');
      return declineSetup(change.context, card);
    },
  },
  // The seats' hooks find the answer in the log.
  turnCap: NO_EFFECT,
};
