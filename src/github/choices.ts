// What the owner has chosen: pull requests for a repo, and a standing yes for one of them.
import { jsonHash } from '../base/hash.ts';
import type { Paths } from '../base/paths.ts';
import type { Card } from '../room/card.ts';
import { prefersPullRequestFile, standingYesFile } from '../state/files/github.ts';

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

/** The yes is for one branch, so it ends if the card is edited to name another. */
function standingYesOf(paths: Paths, { doc }: Card) {
  const terms = ['pr_url', 'repo', 'pr_remote', 'pr_branch'].map((key) => doc.field(key));
  return standingYesFile(paths, jsonHash(terms));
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
