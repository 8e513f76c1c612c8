// A job has no lead, so a worker's need goes to the owner on a card, and the answer to the worker.

import type { Paths } from '../base/paths.ts';
import { shorten } from '../base/text.ts';
import { openCard } from '../change/cards.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { messagesAfter } from '../messages/log.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { answerOf } from '../room/card-sections.ts';
import { type Item, workerOf } from '../room/item.ts';
import { bulletsOf } from '../room/item-sections.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { isActive, type Room } from '../room/room.ts';

const FAILURES_BEFORE_ASKING = 3;

/** A room that `rooms do` made, until someone becomes its lead. */
export function isJob(room: Room): boolean {
  return hasNoLead(room) && isActive(room);
}

export function awaitsMerge({ state, merged }: Item): boolean {
  return state === 'review' || (state === 'done' && !merged);
}

function cardsAbout(room: Room, item: Item): Card[] {
  return room.cards.filter(({ type, source }) => type === 'ask' && source === item.id);
}

/**
 * The reason for each of an item's failed merges, oldest first. Being overtaken by other work is no
 * failure, unless the worker has already been sent to catch up with that very commit.
 */
function mergeFailures(paths: Paths, room: string, item: Item): string[] {
  const returns = messagesAfter(paths, room, 0).flatMap(({ about, sent_back }) =>
    about === item.id && sent_back?.cause === 'merge' ? sent_back : [],
  );
  return returns
    .filter(({ base_commit }, at) => !base_commit || base_commit === returns[at - 1]?.base_commit)
    .map(({ reason }) => reason);
}

/** Each answer from the owner allows a few more tries. */
export function hasFailedTooOften(paths: Paths, room: Room, item: Item): boolean {
  const answers = cardsAbout(room, item).filter(({ doc }) => doc.field('relayed')).length;
  return mergeFailures(paths, room.name, item).length >= FAILURES_BEFORE_ASKING * (answers + 1);
}

export function relayQuestions(context: Context, name: string): Promise<void> {
  return changeRoom(context, name, async (change) => {
    const room = await change.room();
    for (const item of room.items) {
      const card = cardsAbout(room, item).at(-1);
      if (awaitsMerge(item) && hasFailedTooOften(context.home, room, item))
        await giveUp(change, item);
      else if (item.state !== 'blocked' || (card && isUndecided(card))) continue;
      else if (card?.status === 'final' && !card.doc.field('relayed')) relay(change, item, card);
      else await ask(change, item, bulletsOf(item.doc, 'Needs').at(-1) ?? 'a word from you');
    }
  });
}

async function giveUp(change: Change, item: Item): Promise<void> {
  item.doc.setField('state', 'blocked');
  change.log(item, 'blocked: it keeps failing to merge');
  const last = mergeFailures(change.context.home, change.name, item).at(-1);
  await ask(change, item, `advice, as it keeps failing to merge. The last time: ${last}`);
}

async function ask(change: Change, { id }: Item, need: string): Promise<void> {
  await openCard(change, {
    type: 'ask',
    title: shorten(`${id} needs: ${need}`, 120),
    why: `${need}\n\nYour answer goes to its worker. To give up, run \`rooms drop ${change.name} ${id} "<why>"\`.`,
    fields: { source: id, door: 'two', blocks: [id] },
  });
}

function relay(change: Change, item: Item, card: Card): void {
  item.doc.setField('state', 'doing');
  change.log(item, `the owner answered ${card.id}`);
  card.doc.setField('relayed', 'yes');
  change.save(card);
  const text = `The owner answered ${card.id}: ${answerOf(card.doc)?.note ?? ''}\nCarry on with ${item.id}.`;
  change.announce({ to: workerOf(item), kind: 'answer', text, about: item.id });
}
