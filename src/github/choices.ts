// What the owner has chosen: pull requests for a repo, the branch of each, and a standing yes for it.
import { jsonHash } from '../base/hash.ts';
import type { Paths } from '../base/paths.ts';
import type { Card } from '../room/card.ts';
import {
  openedPullRequestFile,
  prefersPullRequestFile,
  standingYesFile,
} from '../state/files/github.ts';

/** A check that no fix can satisfy must not keep an agent busy for ever. */
export const STANDING_PUSHES = 5;

export function prefersPullRequest(paths: Paths, repo: string): boolean {
  return prefersPullRequestFile(paths, jsonHash(repo)).read() !== undefined;
}

export function setPrefersPullRequest(paths: Paths, repo: string, prefers: boolean): void {
  const file = prefersPullRequestFile(paths, jsonHash(repo));
  if (prefers) file.write({ repo });
  else file.remove();
}

/** A yes is for one branch, so it does not cover a card that is edited to name another. */
function termsOf({ doc }: Card): string {
  return jsonHash(['pr_url', 'repo', 'pr_remote', 'pr_branch'].map((key) => doc.field(key)));
}

/** Whether the card still names the pull request and the branch that the owner had opened. */
export function isAsOpened(paths: Paths, card: Card): boolean {
  return openedPullRequestFile(paths, termsOf(card)).read() !== undefined;
}

export function setOpened(paths: Paths, card: Card, isOpen: boolean): void {
  const file = openedPullRequestFile(paths, termsOf(card));
  if (isOpen) file.write({ url: card.doc.field('pr_url') });
  else file.remove();
}

function standingYesOf(paths: Paths, card: Card) {
  return standingYesFile(paths, termsOf(card));
}

/** @param card The land card that opened the pull request. */
export function standingPushesLeft(paths: Paths, card: Card): number {
  return standingYesOf(paths, card).read()?.pushesLeft ?? 0;
}

export function setStandingPushes(paths: Paths, card: Card, pushesLeft: number): void {
  const file = standingYesOf(paths, card);
  if (pushesLeft > 0) file.write({ url: card.doc.field('pr_url'), pushesLeft });
  else file.remove();
}
