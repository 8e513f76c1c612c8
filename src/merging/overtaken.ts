// A card whose work has come to conflict with the base cannot land, so it must not take a yes.
import { listed } from '../base/text.ts';
import { supersedeCard } from '../change/cards.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { roomRepoOf } from '../project/repos.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { isActive, type Room } from '../room/room.ts';
import { findYes } from '../workspace/approvals.ts';
import { baseOf, findIntegration } from '../workspace/integration.ts';
import { conflictingFiles } from '../workspace/radar.ts';
import { isCommitId } from '../workspace/refs.ts';
import { inQueue } from './queue.ts';

/** A pull request can be opened whatever the base does. */
export function cardsAwaitingYes(room: Room): Card[] {
  return room.cards.filter((card) => {
    const { type, doc } = card;
    if (type !== 'land' || !isUndecided(card) || !isActive(room)) return false;
    const isPush = doc.field('land') === 'pr' || doc.field('updates');
    return !isPush && !doc.field('landed') && doc.field('repo') && isCommitId(doc.field('commit'));
  });
}

/** The lead is told. In a job, the next step finds the conflict and hands it to the worker. */
export async function withdrawIfOvertaken(
  context: Context,
  { name }: Room,
  { id, doc }: Card,
  tip: string,
): Promise<void> {
  const [repo, base, commit] = [doc.field('repo'), doc.field('base'), doc.field('commit')];
  const files = await conflictingFiles(repo, [commit, tip]);
  if (files.length === 0) return;
  await inQueue(context, name, async (room) => {
    const roomRepo = { ...roomRepoOf(room, repo), base };
    const [current, integration] = await Promise.all([baseOf(roomRepo), findIntegration(roomRepo)]);
    if (current.tip !== tip || integration?.tip !== commit) return;
    await changeRoom(context, name, async (change) => {
      const isOpen = cardsAwaitingYes(await change.room()).some((card) => card.id === id);
      // A yes may be on its way to the card.
      if (!isOpen || findYes(context.home, repo, { room: name, card: id })) return;
      const cause = `it now conflicts with ${base} in ${listed(files)}`;
      supersedeCard(change, await change.card(id), cause);
      if (hasNoLead(room)) return;
      const text = `${id} is withdrawn: ${cause}. Add an item whose worker merges ${base} and puts that right. Then run \`rooms land ${name}\`.`;
      change.announce({ from: 'rooms', to: 'lead', kind: 'warning', text, about: id });
    });
  });
}
