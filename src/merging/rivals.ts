// Of two changes that conflict, the second to land must be reworked and approved afresh. So a job
// is not put to the owner while a card that it conflicts with is waiting: no yes is wasted.
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { BEHIND, cardAhead, isInLine } from '../room/landing.ts';
import { loadRoom } from '../room/load.ts';
import type { Room } from '../room/room.ts';
import { conflictingFiles } from '../workspace/radar.ts';
import { branchTips, diffNames, isCommitId } from '../workspace/refs.ts';
import { lastMerged } from './catch-up.ts';
import { landCards } from './land-card.ts';
import type { Remade } from './standing-yes.ts';

function mayLand(card: Card): boolean {
  return (isUndecided(card) || isInLine(card)) && !card.doc.field('updates');
}

async function openRoom(home: Home, name: string): Promise<Room | undefined> {
  const room = await loadRoom(home, name).catch(() => undefined);
  return room?.brief.closed ? undefined : room;
}

/** Marks the job as waiting, and gives the card that it waits for, if there is one. */
export async function fallBehindRival(
  context: Context,
  room: Room,
  change: Remade,
): Promise<string | undefined> {
  if (landCards(room, change.repo).some(isUndecided)) return undefined;
  const rival = await findRival(context.home, room.name, change);
  if (!rival) return undefined;
  await changeRoom(context, room.name, async (edit) => {
    const item = await edit.item(lastMerged(room));
    item.doc.setField(BEHIND, rival);
    edit.log(item, `waits for ${rival}, which it conflicts with`);
  });
  return rival;
}

async function findRival(home: Home, own: string, change: Remade): Promise<string | undefined> {
  const { repo, base, commit, baseCommit } = change;
  const branches = [...(await branchTips(repo, 'rooms/')).keys()];
  const names = new Set(branches.map((branch) => branch.split('/')[1] ?? own));
  names.delete(own);
  if (names.size === 0) return undefined;
  const changed = new Set(await diffNames(repo, [baseCommit, commit]));
  for (const name of names) {
    const other = await openRoom(home, name);
    for (const { id, doc } of other ? landCards(other, repo).filter(mayLand) : []) {
      if (doc.field('base') !== base || !isCommitId(doc.field('commit'))) continue;
      const files = await conflictingFiles(repo, [commit, doc.field('commit')]);
      if (files.some((file) => changed.has(file))) return `${name}/${id}`;
    }
  }
  return undefined;
}

/** Whether the job still waits. Once it does not, the mark goes. */
export async function isBehindRival(context: Context, room: Room): Promise<boolean> {
  const ahead = cardAhead(room);
  if (!ahead) return false;
  const card = (await openRoom(context.home, ahead.room))?.cards.find(({ id }) => id === ahead.id);
  if (card && mayLand(card) && !room.cards.some((own) => own.type === 'land' && mayLand(own))) {
    return true;
  }
  await changeRoom(context, room.name, async (change) => {
    for (const item of (await change.room()).items.filter(({ doc }) => doc.field(BEHIND))) {
      item.doc.setField(BEHIND, '');
      change.save(item);
    }
  });
  return false;
}
