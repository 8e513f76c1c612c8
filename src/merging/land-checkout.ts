// When the owner's checkout of a land card is made, and when it may go.
import { refuse } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { isLocked } from '../base/locks.ts';
import type { Context } from '../change/context.ts';
import { requireAllowed } from '../change/verbs.ts';
import { approvedWorkspace } from '../project/approval.ts';
import { requireRepos } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { type Card, isUndecided } from '../room/card.ts';
import type { Room } from '../room/room.ts';
import { locks } from '../state/locks.ts';
import { uncommittedIn } from '../workspace/checkouts.ts';
import { landCheckoutsOf, readyLandCheckout } from '../workspace/land-checkout.ts';
import { landCheckoutCommit, landCheckoutName, type RoomRepo } from '../workspace/layout.ts';
import { commitOf, isCommitId } from '../workspace/refs.ts';

export async function checkOutLandCard(context: Context, room: Room, card: Card): Promise<string> {
  // It runs the bootstrap, outside any agent's sandbox.
  requireAllowed(context.actor, 'path <land card>', room.name);
  const repos = requireRepos(context.home, room);
  const named = card.doc.field('repo');
  const repo = named ? repos.find((each) => each === realPath(named)) : repos[0];
  const wanted = card.doc.field('commit');
  const commit = repo && isCommitId(wanted) && (await commitOf(repo, wanted));
  if (!repo || !commit) {
    refuse(`${card.id} names no commit of ${room.name}. Run \`rooms land ${room.name}\` again.`);
  }
  const { workspace } = await approvedWorkspace(context, room, repo);
  const path = await readyLandCheckout(workspace, commit);
  if ((await commitOf(path, 'HEAD')) !== commit || (await uncommittedIn(path)).length > 0) {
    context.progress(`warning: ${path} has changes of its own, which ${card.id} does not land.`);
  }
  return path;
}

/** The room's checkouts whose cards are no longer open. */
export async function spentLandCheckouts(room: Room, roomRepos: RoomRepo[]): Promise<string[]> {
  const cards = room.cards.filter(({ type }) => type === 'land');
  if (cards.length === 0) return [];
  const open = room.brief.closed ? [] : cards.filter(isUndecided);
  const wanted = open.map(({ doc }) => landCheckoutName(doc.field('commit')));
  const names = new Set((await Promise.all(roomRepos.map(landCheckoutsOf))).flat());
  return [...names].filter((name) => !wanted.includes(name));
}

/** Whether this names such a checkout, and it is being set up or the owner has a program in it. */
export function isCheckoutInUse(home: Home, room: string, name: string): boolean {
  const held = landCheckoutCommit(name) ? [locks.landCheckout, locks.inLandCheckout] : [];
  return held.some((lock) => isLocked(lock(home, room, name)));
}
