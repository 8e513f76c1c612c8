// Merges move the branch in the brief's `code:`, so one that rooms did not make is the owner's to choose.
import { refuse } from '../base/errors.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Card, isUndecided } from '../room/card.ts';
import type { Room } from '../room/room.ts';
import { baseOf } from '../workspace/integration.ts';
import { branchOf, integrationBranch, type RoomRepo } from '../workspace/layout.ts';
import { askGit, headRef, tipOf } from '../workspace/refs.ts';
import { addChoice, codeBranchOf, isChosen } from './choices.ts';

/** Refuses a branch that is not the room's own, after putting it to the owner. */
export async function requireChosenBranch(
  context: Context,
  room: Room,
  roomRepo: RoomRepo,
): Promise<void> {
  await withdrawStaleBranchCards(context, room);
  if (await mayMove(context, roomRepo)) return;
  const branch = integrationBranch(roomRepo);
  const id = await askForBranch(context, room.name, branch);
  refuse(`${causeFor(branch)} Clear it, or the owner can answer ${id}.`);
}

async function mayMove({ home }: Context, roomRepo: RoomRepo): Promise<boolean> {
  const { room, repo } = roomRepo;
  const branch = integrationBranch(roomRepo);
  if (branch.startsWith(branchOf(roomRepo, ''))) return true;
  if (isChosen(home, room, 'branches', branch)) return true;
  const inRepo = `${repo} ${branch}`;
  if (!(await exists(repo, branch))) addChoice(home, room, 'madeBranches', inRepo);
  if (isChosen(home, room, 'madeBranches', inRepo)) return true;
  // No card is needed for the base, which `ensureIntegration` refuses whoever chose it.
  return branch === (await baseOf(roomRepo)).name;
}

/**
 * A pull request would push to a remote's branch of the same name, so that counts too. So does a
 * name in another case, which is the same file on a Mac.
 */
async function exists(repo: string, branch: string): Promise<boolean> {
  if (await tipOf(repo, branch)) return true;
  const refs = [headRef(branch), `refs/remotes/*/${branch}`];
  return (await askGit(repo, ['for-each-ref', '--ignore-case', ...refs])) !== undefined;
}

/** The branch that a card asks about, if it is such a card. */
export function branchOnCard(card: Card): string {
  return card.type === 'team' ? card.doc.field('branch') : '';
}

function causeFor(branch: string): string {
  return `The brief's code: names ${branch}, a branch that this room did not make.`;
}

function openQuestions({ cards }: Room): Card[] {
  return cards.filter((card) => isUndecided(card) && branchOnCard(card));
}

export async function withdrawStaleBranchCards(context: Context, room: Room): Promise<void> {
  const staleIn = (current: Room) =>
    openQuestions(current).filter((card) => branchOnCard(card) !== codeBranchOf(current.brief));
  if (staleIn(room).length === 0) return;
  await changeRoom(context, room.name, async (change) => {
    for (const card of staleIn(await change.room())) {
      supersedeCard(change, card, 'the brief no longer names that branch');
    }
  });
}

function askForBranch(context: Context, room: string, branch: string): Promise<string> {
  return changeRoom(context, room, async (change) => {
    const same = openQuestions(await change.room()).find((card) => branchOnCard(card) === branch);
    if (same) return same.id;
    const card = await openCard(change, {
      type: 'team',
      title: `Let this room merge straight into ${branch}?`,
      options: ['Approve', 'Do not approve'],
      why: [
        causeFor(branch),
        'Each merge would move it, with no land card.',
        'No worker or seat starts, and nothing merges, until you approve or code: is cleared.',
      ].join('\n'),
      fields: { branch },
    });
    return card.id;
  });
}
