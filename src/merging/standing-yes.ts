// A yes outlasts other landings: it stands while only they have moved the base, and the change is
// the same. The gate must still pass on the new result.
import { tryLock } from '../base/locks.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import type { Card } from '../room/card.ts';
import { LANDING, LANDING_NOTE, type LandingStage, stageOf } from '../room/landing.ts';
import { loadRoom } from '../room/load.ts';
import { REWORKED_AFTER } from '../room/next-steps.ts';
import { itemIn, type Room } from '../room/room.ts';
import { findYes, forgetYes, landingLock, movedOnlyByLandings } from '../workspace/approvals.ts';
import { commitOf } from '../workspace/refs.ts';
import { type CommitPair, isSameChange } from '../workspace/same-change.ts';

/** A card's change, made again on the base as it is now. */
export type Remade = CommitPair & { repo: string; base: string };

/** Runs `land` unless another landing in the repo is under way. Then it gives `busy`. */
export async function ifNoneIsLanding<Result>(
  { home }: Context,
  repo: string,
  land: () => Promise<Result>,
): Promise<Result | 'busy'> {
  const release = tryLock(landingLock(home, repo));
  return release ? land().finally(release) : 'busy';
}

/** Why a yes to `seen` does not cover `now`. Nothing if it does. */
export async function objectionTo(
  { home }: Context,
  seen: CommitPair | undefined,
  now: Remade,
): Promise<string | undefined> {
  const { repo, base } = now;
  if (!seen || !(await commitOf(repo, seen.commit)))
    return 'Your yes was called off, or is not on record.';
  if (!(await movedOnlyByLandings(home, repo, { from: seen.baseCommit, to: now.baseCommit }))) {
    return `${base} has moved other than by a landing that you approved.`;
  }
  const isSame = await isSameChange(repo, seen, now);
  return isSame ? undefined : 'The change is no longer the one that you said yes to.';
}

/** The card whose yes has neither landed nor lapsed. */
export function cardWithYes(room: Room, repo: string, type: Card['type']): Card | undefined {
  return room.cards.findLast(
    (card) =>
      card.type === type &&
      card.doc.field('repo') === repo &&
      ![undefined, 'lapsed'].includes(stageOf(card)),
  );
}

/** The land cards whose yes is on record and has not landed. */
export function cardsAwaitingLanding({ home }: Context, room: Room): Card[] {
  return room.cards.filter(
    (card) =>
      card.type === 'land' &&
      stageOf(card) &&
      findYes(home, card.doc.field('repo'), { room: room.name, card: card.id }),
  );
}

/** Otherwise the work would land by itself as soon as the room was reopened. */
export async function callOffIfClosed(context: Context, name: string): Promise<void> {
  const room = await loadRoom(context.home, name);
  if (!room.brief.closed) return;
  for (const { id, doc } of cardsAwaitingLanding(context, room)) {
    await forgetYes(context.home, doc.field('repo'), { room: name, card: id });
  }
}

/** With no stage, the card has landed. */
export function setStage(change: Change, card: Card, stage?: LandingStage, note = ''): void {
  card.doc.setField(LANDING, stage ?? '');
  if (note || card.doc.field(LANDING_NOTE)) card.doc.setField(LANDING_NOTE, note);
  change.save(card);
}

/**
 * Queues the card for the remade change if its yes stands. Otherwise the yes lapses, and this
 * gives the reason. The caller holds the merge queue, and the gate has passed.
 */
export async function carryYes(
  context: Context,
  room: Room,
  { id, doc }: Card,
  now: Remade & { gate: string; items: string[] },
): Promise<string | undefined> {
  const name = { room: room.name, card: id };
  const seen = doc.field('base') === now.base ? findYes(context.home, now.repo, name) : undefined;
  const objection = await objectionTo(context, seen, now);
  await changeRoom(context, room.name, async (change) => {
    const current = await change.room();
    const card = await change.card(id);
    setStage(change, card, objection ? 'lapsed' : 'queued', objection);
    if (objection) return;
    card.doc.setField('commit', now.commit);
    card.doc.setField('base_commit', now.baseCommit);
    card.doc.setField('gate', now.gate);
    card.doc.setField('items', now.items);
    for (const item of now.items.flatMap((each) => itemIn(current, each) ?? [])) {
      if (!item.merged || !item.doc.field(REWORKED_AFTER)) continue;
      item.doc.setField(REWORKED_AFTER, '');
      change.log(item, `its change is the same, so the yes on ${id} stands`);
    }
  });
  if (objection) await forgetYes(context.home, now.repo, name);
  return objection;
}
