// The card by which an agent's `rooms setup` asks the owner.
import { refuse } from '../base/errors.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Card, isUndecided } from '../room/card.ts';
import type { Room } from '../room/room.ts';
import { visibly } from '../team/approval.ts';
import { isSameSetup, keepSetup, keptSetup, type RepoSetup } from '../team/repo-setup.ts';

function openRequests(room: Room, repo: string): Card[] {
  return room.cards.filter(
    (card) => card.type === 'setup' && isUndecided(card) && card.doc.field('repo') === repo,
  );
}

function offerOn({ doc }: Card): RepoSetup {
  return { bootstrap: doc.field('bootstrap') || undefined, gate: doc.field('gate') || undefined };
}

function reasonsFor(repo: string, { bootstrap, gate }: RepoSetup): string {
  const shown = (command: string | undefined) => (command ? visibly(command) : 'none');
  return [
    'The bootstrap prepares each new worktree, and the gate must pass before a change merges.',
    `Both run outside any sandbox. Your answer is kept for ${repo}.`,
    '',
    `    bootstrap: ${shown(bootstrap)}`,
    `    gate: ${shown(gate)}`,
  ].join('\n');
}

/** Gives the card's id. The same offer is never open twice. */
export function askForSetup(
  context: Context,
  name: string,
  repo: string,
  offer: RepoSetup,
): Promise<string> {
  return changeRoom(context, name, async (change) => {
    const open = openRequests(await change.room(), repo);
    const same = open.find((card) => isSameSetup(offerOn(card), offer) && showsItsOffer(card));
    if (same) return same.id;
    const card = await openCard(change, {
      type: 'setup',
      title: 'Prepare and check work in this repo with these commands?',
      options: ['Use them', 'Do not use them'],
      why: reasonsFor(repo, offer),
      fields: { repo, bootstrap: offer.bootstrap ?? '', gate: offer.gate ?? '' },
    });
    for (const old of open) supersedeCard(change, old, `replaced by ${card.id}`);
    return card.id;
  });
}

function showsItsOffer(card: Card): boolean {
  return card.doc.section('Why it matters') === reasonsFor(card.doc.field('repo'), offerOn(card));
}

/** The yes is for the commands that the owner read, so a card that was edited keeps nothing. */
export function acceptSetup({ home }: Context, card: Card): string {
  if (!showsItsOffer(card)) {
    refuse(
      `${card.id} was edited after it was raised. Run \`rooms setup\` in the repo.`,
      'changed',
    );
  }
  keepSetup(home, card.doc.field('repo'), offerOn(card));
  return 'Workers and merges use these commands from now on.';
}

/** A no to a correction leaves the earlier answer standing. */
export function declineSetup({ home }: Context, card: Card): undefined {
  const repo = card.doc.field('repo');
  if (!keptSetup(home, repo)) keepSetup(home, repo, {});
}

/** Once the owner has answered another way. */
export function withdrawSetupCards(context: Context, name: string, repo: string): Promise<void> {
  return changeRoom(context, name, async (change) => {
    for (const card of openRequests(await change.room(), repo)) {
      supersedeCard(change, card, 'answered with rooms setup');
      change.announce({
        to: 'lead',
        kind: 'decision',
        text: `The owner answered with \`rooms setup\`, so ${card.id} needs no answer.`,
        about: card.id,
        event: 'answered',
        card: { title: card.title },
      });
    }
  });
}
