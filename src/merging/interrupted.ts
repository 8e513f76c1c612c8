// A landing moves the base before its card is answered, so an open card may have landed already.
import { existsSync } from 'node:fs';
import { refuse } from '../base/errors.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { reposOf, roomRepoOf } from '../project/repos.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { isInLine } from '../room/landing.ts';
import { loadRoom } from '../room/load.ts';
import type { Room } from '../room/room.ts';
import { checkoutsOf } from '../workspace/checkouts.ts';
import { putBack } from '../workspace/fast-forward.ts';
import { finishLanding } from '../workspace/landing.ts';
import { contains, isCommitId, shortCommit, tipOf } from '../workspace/refs.ts';
import { inMergeQueue } from '../workspace/trial.ts';

/**
 * Finishes each such landing in git, notes its commit on the card as `landed`, and gives the room
 * as it then is. The caller holds the merge queue.
 */
export async function noteLandings(context: Context, room: Room): Promise<Room> {
  let current = room;
  const cards = room.cards.filter(({ type }) => type === 'land' || type === 'undo');
  const isWithdrawn = (card: Card) =>
    card.status === 'superseded' && card === cards.findLast(({ type }) => type === card.type);
  const mayHaveLanded = (card: Card) => isUndecided(card) || isInLine(card) || isWithdrawn(card);
  for (const { id, type, doc } of cards.filter(mayHaveLanded)) {
    const repo = doc.field('repo') || reposOf(context.home, room)[0] || '';
    const [commit, baseCommit] = [doc.field('commit'), doc.field('base_commit')];
    if (doc.field('landed') || !existsSync(repo) || ![commit, baseCommit].every(isCommitId))
      continue;
    const base = doc.field('base');
    const tip = await tipOf(repo, base);
    if (!tip || tip === baseCommit) continue;
    const landed =
      type === 'undo'
        ? (await contains(repo, tip, commit)) && commit
        : await finishLanding({ ...roomRepoOf(room, repo), base }, { commit, baseCommit });
    if (!landed) continue;
    await changeRoom(context, room.name, async (change) => {
      const card = await change.card(id);
      card.doc.setField('landed', landed);
      change.save(card);
    });
    current = await loadRoom(context.home, room.name);
  }
  return current;
}

/** A no must be true: nothing of the card is on the base, or half written in its checkout. */
export async function requireNotLanded(context: Context, name: string, card: Card): Promise<void> {
  const { home, progress } = context;
  const [repo, base] = [card.doc.field('repo'), card.doc.field('base')];
  const tip = repo && (await tipOf(repo, base));
  if (!tip) return;
  const checkout = (await checkoutsOf(repo)).find(
    ({ branch, exists }) => exists && branch === base,
  );
  if (checkout) await putBack(checkout.path);
  if (tip === card.doc.field('base_commit')) return;
  const room = await inMergeQueue({ paths: home, room: name, show: progress }, async () =>
    noteLandings(context, await loadRoom(home, name)),
  );
  const landed = room.cards.find(({ id }) => id === card.id)?.doc.field('landed');
  if (!landed) return;
  refuse(
    `${card.id} has already landed on ${base} as ${shortCommit(landed)}, so it is too late for a no. Say yes to close the card. \`git revert\` takes the work out again.`,
  );
}
