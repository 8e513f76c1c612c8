// Whether a land card offers a pull request, and what it says about it.
import { refuse } from '../base/errors.ts';
import { listed, plural } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import type { Branch } from '../workspace/integration.ts';
import { askGit, trackingRef } from '../workspace/refs.ts';
import { fullName } from './address.ts';
import { prefersPullRequest } from './choices.ts';
import { issuesClosedBy } from './draft.ts';
import { hasGh } from './gh.ts';
import { chooseRemotes, type Remote, type Remotes } from './remotes.ts';

export type Offer = Remotes & {
  /** The owner's last landing in this repo was a pull request. */
  isUsual: boolean;
  /** How many commits of the work's base the remote lacks. A pull request would publish them. */
  unpushed: number;
};

type Subject = { repo: string; base: Branch; isRequired: boolean; github?: string };

/** @param isRequired The team file asks for pull requests, so any remote is tried. */
export async function findOffer(
  home: Home,
  { repo, base, isRequired, github }: Subject,
): Promise<Offer | undefined> {
  if (!isRequired && !hasGh(home.env)) return undefined;
  const remotes = await chooseRemotes(home.env, repo, base.name, github);
  if (isRequired && !remotes) refuseWithoutRemote(repo, github);
  if (!remotes || !(isRequired || remotes.base.github)) return undefined;
  const range = `${trackingRef(remotes.base.name, base.name)}..${base.tip}`;
  const unpushed = Number((await askGit(repo, ['rev-list', '--count', range, '--'])) ?? 0);
  return { ...remotes, isUsual: prefersPullRequest(home, repo), unpushed };
}

export function refuseWithoutRemote(repo: string, github?: string): never {
  if (github) refuse(noRemoteFor(repo, github));
  return refuse(`${repo} has no remote for a pull request. Add one, or set repo.land to merge.`);
}

export function noRemoteFor(repo: string, github: string): string {
  return `${repo} has no remote for ${github}, which repo.github names. Add one for pull requests, or correct the team file.`;
}

export function describeOffer(
  { base, head, unpushed }: Offer,
  room: Room,
  items: string[],
): string {
  const nameOf = ({ name, github }: Remote) => (github ? fullName(github) : name);
  const from = nameOf(head) === nameOf(base) ? '' : ` from ${nameOf(head)}`;
  const issues = issuesClosedBy(room, items, base.github);
  const closes = issues.length > 0 ? `, and closes ${listed(issues)}` : '';
  const extra =
    unpushed > 0
      ? ` It would also hold ${plural(unpushed, 'commit')} that you have not pushed.`
      : '';
  return `A pull request goes to ${nameOf(base)}${from}${closes}.${extra} \`rooms pr ${room.name}\` shows and edits it.`;
}
