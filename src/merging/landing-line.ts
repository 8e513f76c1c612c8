// Lands the cards that have a yes, one after another in each repo. Every step is read off the card
// and git, so any process carries on after a kill.
import { explain } from '../base/errors.ts';
import { withLock } from '../base/locks.ts';
import { listed, oneLine } from '../base/text.ts';
import { SWEEP } from '../change/actor.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { roomRepoOf } from '../project/repos.ts';
import type { Card } from '../room/card.ts';
import { isInLine, LANDING_NOTE, landingsInLine, stageOf } from '../room/landing.ts';
import { loadRoom } from '../room/load.ts';
import { hasNoLead } from '../room/next-steps.ts';
import type { Room } from '../room/room.ts';
import { landingLock, waitingYeses } from '../workspace/approvals.ts';
import { baseOf } from '../workspace/integration.ts';
import { sendToCatchUp } from './catch-up.ts';
import { landAsOnCard, propose, recordLanding } from './land.ts';
import type { MergeOutcome } from './outcome.ts';
import { inQueue } from './queue.ts';
import { setStage } from './standing-yes.ts';
import { undoInTurn } from './undo.ts';

/** The base may move while the gate runs. Another round shows whether the yes covers that. */
const MOST_ROUNDS = 2;

/** Returns when each of the room's cards has had its turn, after those that were ahead of it. */
export async function landInTurn(caller: Context, name: string): Promise<void> {
  const context = { ...caller, actor: SWEEP, requestId: undefined };
  const { home } = context;
  for (const { id, doc } of landingsInLine(await loadRoom(home, name))) {
    const repo = doc.field('repo');
    const takeTurns = async () => {
      const line = waitingYeses(home, repo);
      const place = line.findIndex(({ room, card }) => room === name && card === id);
      for (const { room, card } of line.slice(0, Math.max(place, 0))) {
        // A room that cannot be read, or is gone, holds up no other.
        const ahead = await cardInLine(context, room, card).catch(() => undefined);
        if (ahead && stageOf(ahead) === 'queued') await takeTurn(context, room, ahead);
      }
      const own = await cardInLine(context, name, id);
      if (own) await takeTurn(context, name, own);
    };
    await withLock(landingLock(home, repo), takeTurns, Number.POSITIVE_INFINITY);
  }
}

async function cardInLine({ home }: Context, name: string, id: string): Promise<Card | undefined> {
  return landingsInLine(await loadRoom(home, name)).find((card) => card.id === id);
}

async function takeTurn(context: Context, name: string, { id, type }: Card): Promise<void> {
  try {
    if (type === 'undo') await undoInTurn(context, name, id);
    else await inQueue(context, name, (room) => checkAndLand(context, room, id));
  } catch (error) {
    await hold(context, name, id, oneLine(explain(error)));
  }
}

async function checkAndLand(context: Context, room: Room, id: string): Promise<void> {
  const card = room.cards.find((each) => each.id === id && isInLine(each));
  if (!card) return;
  const { doc } = card;
  const [repo, base, commit] = [doc.field('repo'), doc.field('base'), doc.field('landed')];
  if (commit) return void (await recordLanding(context, room, card, { repo, base, commit }));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const current = await loadRoom(context.home, room.name);
    const outcome = await propose(context, current, repo);
    if (!outcome.ok) return giveBack(context, room, card, outcome);
    const remade = await cardInLine(context, room.name, id);
    if (!remade) return;
    // Otherwise it was another card's yes that was checked.
    if (outcome.id === id && (await landAsOnCard(context, room, remade))) return;
  }
  await hold(context, room.name, id, `${base} moved while the gate ran.`);
}

/** A job's worker gets the failure, and in another room the lead does. */
async function giveBack(
  context: Context,
  room: Room,
  card: Card,
  failure: MergeOutcome,
): Promise<void> {
  const base = card.doc.field('base');
  const followed = await baseOf({ ...roomRepoOf(room, card.doc.field('repo')), base });
  const cause = failure.files
    ? `It conflicts with ${base} in ${listed(failure.files)}`
    : `The gate fails on ${failure.redBase ? `${base} itself` : `it with the new ${base}`}`;
  return changeRoom(context, room.name, async (change) => {
    const isJob = hasNoLead(await change.room());
    const next = failure.redBase ? '' : `, so it is back with ${isJob ? 'its worker' : 'the lead'}`;
    setStage(change, await change.card(card.id), 'returned', `${cause}${next}.`);
    if (!isJob) {
      const text = `${card.id} has not landed. ${failure.summary} Then run \`rooms land ${room.name}\`.`;
      change.announce({ from: 'rooms', to: 'lead', kind: 'warning', text, about: card.id });
    } else if (!failure.redBase) await sendToCatchUp(change, followed, failure);
  });
}

/** The owner hears of each cause once. */
function hold(context: Context, name: string, id: string, cause: string): Promise<void> {
  return changeRoom(context, name, async (change) => {
    const card = await change.card(id);
    if (!isInLine(card) || card.doc.field(LANDING_NOTE) === cause) return;
    setStage(change, card, 'held', cause);
    const text = `${id} cannot land yet. ${cause} Your yes stands, and rooms keeps trying.`;
    change.announce({ from: 'rooms', to: 'owner', kind: 'warning', text, about: id });
  });
}
