// Which base a room's work starts from: the owner's branch, or the remote's for a pull request.
import { plural } from '../base/text.ts';
import { MINUTE } from '../base/time.ts';
import type { Context } from '../change/context.ts';
import { prefersPullRequest } from '../github/choices.ts';
import { fetchBase } from '../github/remote-base.ts';
import { describeBehind, describeFailure } from '../snapshot/remote-bases.ts';
import type { Team } from '../team/team.ts';
import { baseOf, findIntegration, followRemote } from '../workspace/integration.ts';
import type { RoomRepo } from '../workspace/layout.ts';

/** Work that lands here only needs the warning, so it waits less and takes a recent fetch. */
const FOR_LANDING = { timeoutMs: 5000, freshMs: MINUTE };
/** After a failure it waits only so long that a burst of jobs shares one time-out. */
const FOR_PULL_REQUEST = { timeoutMs: 20_000, freshMs: 0, retryMs: 10_000 };

/** Call it before the integration branch is made. After that it does nothing. */
export async function chooseFirstBase(
  { home, progress }: Context,
  roomRepo: RoomRepo,
  team: Team,
): Promise<void> {
  if (await findIntegration(roomRepo)) return;
  const { repo } = roomRepo;
  const isForPullRequest = team.repo.land === 'pr' || prefersPullRequest(home, repo);
  const subject = { repo, base: (await baseOf(roomRepo)).name, github: team.repo.github };
  const known = await fetchBase(home, subject, isForPullRequest ? FOR_PULL_REQUEST : FOR_LANDING);
  await followRemote(roomRepo, isForPullRequest ? known?.remote : undefined);
  if (!known) return;
  const { name, upstream } = await baseOf(roomRepo);
  const warnings = upstream
    ? [
        known.problem && `${describeFailure(known)} Work starts from ${upstream} as last fetched.`,
        known.ahead > 0 &&
          `Work starts from ${upstream}, without the ${plural(known.ahead, 'commit')} that only your ${name} has.`,
      ]
    : [describeBehind(known)];
  for (const warning of warnings) if (warning) progress(`warning: ${warning}`);
}
