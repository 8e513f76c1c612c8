// Names finished work that is on neither branch, and work that reached the base unasked.
import { existsSync } from 'node:fs';
import { listed } from '../base/text.ts';
import { openCard } from '../change/cards.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { lenientRoomRepo, reposOf } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { isUndecided } from '../room/card.ts';
import type { Item } from '../room/item.ts';
import { isInLine } from '../room/landing.ts';
import type { Room } from '../room/room.ts';
import { type Ledger, onBaseUnasked, unmergedAmong } from '../workspace/contents.ts';
import { baseOf } from '../workspace/integration.ts';
import { landedAs } from '../workspace/landing.ts';
import { branchOf, type RoomRepo } from '../workspace/layout.ts';
import { isCommitId } from '../workspace/refs.ts';
import { landCards, wasAccepted } from './land-card.ts';

/** Whatever an item takes over from a dropped one counts as its own work. */
export function peersIn(room: Room): Item[] {
  return room.items.filter(({ state }) => state !== 'dropped');
}

export function ledgerOf(room: Room, repo: string): Ledger {
  const landed = landCards(room, repo)
    .filter((card) => wasAccepted(card) || card.doc.field('landed'))
    .map(({ doc }) => doc.field('commit'));
  return { items: room.items, landed: landed.filter(isCommitId) };
}

function roomRepos(home: Home, room: Room): Promise<RoomRepo[]> {
  const repos = reposOf(home, room).filter((repo) => existsSync(repo));
  return Promise.all(repos.map((repo) => lenientRoomRepo(home, room, repo)));
}

/** The ids of items that are done, and have work on neither the integration branch nor the base. */
export async function doneButUnmerged(home: Home, room: Room): Promise<string[]> {
  const done = room.items.filter(({ state }) => state === 'done');
  const ids: string[] = [];
  for (const roomRepo of await roomRepos(home, room)) {
    const ledger = { ...ledgerOf(room, roomRepo.repo), items: peersIn(room) };
    ids.push(...(await unmergedAmong(roomRepo, ledger, done)));
  }
  return [...new Set(ids)];
}

/** Tells the owner on a card, once, of the items that are on the base with no landing. */
export async function reportUnasked(
  context: Context,
  room: Room,
  items = room.items,
): Promise<void> {
  const told = new Set(reportedIn(room));
  const unreported = items.filter(({ id }) => !told.has(id));
  for (const roomRepo of await roomRepos(context.home, room)) {
    const ledger = { ...ledgerOf(room, roomRepo.repo), items: unreported };
    let found = await onBaseUnasked(roomRepo, ledger);
    const unrecorded = found.length > 0 ? await unrecordedLandings(room, roomRepo) : [];
    if (unrecorded.length > 0) {
      found = await onBaseUnasked(roomRepo, {
        ...ledger,
        landed: [...ledger.landed, ...unrecorded],
      });
    }
    if (found.length === 0) continue;
    const base = (await baseOf(roomRepo)).name;
    await changeRoom(context, room.name, async (change) => {
      const reported = reportedIn(await change.room());
      const ids = found.filter((id) => !reported.includes(id));
      if (ids.length === 0) return;
      const branches = listed(ids.map((id) => branchOf(roomRepo, id)));
      await openCard(change, {
        type: 'todo',
        title: `Check ${listed(ids)}, whose work reached ${base} without a land card`,
        steps: `Read \`git log -p ${base}\` in ${roomRepo.repo}, and revert there what you do not want.`,
        why: `${base} has work from ${branches} that rooms did not land, so the gate may not have checked it. If you did not put it there, an agent did.`,
        fields: { on_base: ids },
      });
    });
  }
}

/** The commits of open land cards whose landing is under way, or was interrupted. */
async function unrecordedLandings(room: Room, roomRepo: RoomRepo): Promise<string[]> {
  const landed: string[] = [];
  for (const { doc } of landCards(room, roomRepo.repo).filter(
    (card) => isUndecided(card) || isInLine(card),
  )) {
    const [commit, baseCommit] = [doc.field('commit'), doc.field('base_commit')];
    if (![commit, baseCommit].every(isCommitId)) continue;
    if (await landedAs(roomRepo, await baseOf(roomRepo), { commit, baseCommit }))
      landed.push(commit);
  }
  return landed;
}

/** The items that the owner has had such a card about. */
export function reportedIn({ cards }: Room): string[] {
  return cards.flatMap(({ doc }) => doc.list('on_base'));
}
