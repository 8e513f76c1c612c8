// Pushes further work to the branch of an open pull request.
import { refuse } from '../base/errors.ts';
import type { Home } from '../record/home.ts';
import type { Card } from '../room/card.ts';
import { cardsWithOpenPullRequest } from '../room/pull-request.ts';
import type { Room } from '../room/room.ts';
import { parseAddress } from './address.ts';
import { pushBranch, type RemoteBranch } from './branches.ts';
import { isAsOpened } from './choices.ts';
import { observePullRequests } from './observe.ts';
import { isGitHubHost } from './remotes.ts';

/** The land card that opened the room's pull request in this repo, while that is open. */
export function openPullRequestIn(room: Room, repo: string): Card | undefined {
  return cardsWithOpenPullRequest(room).findLast(({ doc }) => doc.field('repo') === repo);
}

/** An answered card is an ordinary file, so it alone must not decide where a push goes. */
export function branchOfPullRequest(home: Home, opener: Card): RemoteBranch {
  const { id, doc } = opener;
  if (!isAsOpened(home, opener)) {
    refuse(
      `Nothing was pushed: ${id} names a pull request or branch that rooms did not open from here. Undo the edit to its repo or pr_ fields, or push the work yourself.`,
    );
  }
  return {
    repo: doc.field('repo'),
    remote: doc.field('pr_remote'),
    branch: doc.field('pr_branch'),
  };
}

/** False when someone else has pushed to the branch meanwhile. */
export async function pushFix(home: Home, opener: Card, commit: string): Promise<boolean> {
  const { env } = home;
  const branch = branchOfPullRequest(home, opener);
  const address = parseAddress(opener.doc.field('pr_url'), 'pull');
  if (address && isGitHubHost(env, address.host)) {
    // The push needs only git. If it comes too late, the fix is offered again after the merge.
    const answer = await observePullRequests({ host: address.host, env }, [address]).catch(
      () => {},
    );
    const state = answer?.data[0]?.state ?? 'open';
    if (state !== 'open') {
      refuse(
        `Nothing was pushed: pull request #${address.number} is ${state}. \`rooms sweep\` catches up with that.`,
      );
    }
  }
  return pushBranch(branch, commit);
}
