// Follows every open pull request in the home. No model is involved until there is news for one.
import { explain } from '../base/errors.ts';
import { jsonHash } from '../base/hash.ts';
import { isLocked } from '../base/locks.ts';
import type { Context } from '../change/context.ts';
import { type Numbered, parseAddress } from '../github/address.ts';
import { type GitHub, RateLimited } from '../github/gh.ts';
import { observePullRequests, PULLS_PER_REQUEST } from '../github/observe.ts';
import { isGitHubHost } from '../github/remotes.ts';
import { isDue, type Round, scheduleAfter } from '../github/schedule.ts';
import { endPullRequest } from '../merging/pull-request-end.ts';
import { type Followed, passOnNews } from '../merging/pull-request-news.ts';
import type { Card } from '../room/card.ts';
import { cardsWithOpenPullRequest } from '../room/pull-request.ts';
import { isActive, type Room } from '../room/room.ts';
import { setNotice } from '../snapshot/notices.ts';
import { pullRequestsFile, type Schedule, scheduleFile } from '../state/files/github.ts';
import { locks } from '../state/locks.ts';
import { type HomeDuty, type HomePass, lookAgainAt } from './duty.ts';

type Open = { room: Room; card: Card; address: Numbered };

export const pullRequestsDuty: HomeDuty = {
  name: 'following pull requests',
  async run(pass) {
    const byHost = new Map<string, Open[]>();
    for (const { room } of pass.snapshot.rooms) {
      for (const card of cardsWithOpenPullRequest(room)) {
        const address = parseAddress(card.doc.field('pr_url'), 'pull');
        if (!address) continue;
        byHost.set(address.host, [...(byHost.get(address.host) ?? []), { room, card, address }]);
      }
    }
    const schedules = await Promise.all([...byHost].map((entry) => followHost(pass, ...entry)));
    // Thrown, it would lose the time of the next try.
    const problem = schedules.find((schedule) => schedule.problem)?.problem;
    setNotice(
      pass.context.home,
      'github',
      problem && `Trouble following pull requests: ${problem}`,
    );
    return lookAgainAt(schedules.map(({ nextAt }) => nextAt));
  },
};

async function followHost(
  { context, byHand }: HomePass,
  host: string,
  pulls: Open[],
): Promise<Schedule> {
  const file = scheduleFile(context.home, host);
  const last = file.read();
  const now = context.now().getTime();
  const following = jsonHash(pulls.map(progressOf));
  if (last && (now < last.limitedUntil || !(byHand || isDue(last, following, now)))) return last;

  const round: Round = { hasChanged: false, hasRunningChecks: false, limitedUntil: 0 };
  await followAll(context, { host, env: context.home.env }, pulls, round).catch((error) => {
    if (error instanceof RateLimited) round.limitedUntil = error.until;
    round.problem = explain(error);
  });
  const next = scheduleAfter(last, round, {
    following,
    count: pulls.length,
    now: context.now().getTime(),
  });
  file.write(next);
  return next;
}

/** Changes when a fix has been pushed or the room is resumed, after which news is likely. */
function progressOf({ room, card }: Open): unknown {
  const answered = room.cards.filter(({ type, status }) => type === 'land' && status === 'final');
  return [room.name, card.id, answered.length, isActive(room)];
}

/** One pull request's trouble does not keep the others waiting, unless it is a rate limit. */
async function followAll(
  context: Context,
  github: GitHub,
  pulls: Open[],
  round: Round,
): Promise<void> {
  const { host, env } = github;
  if (!isGitHubHost(env, host)) {
    round.problem = `gh does not know ${host}. Run \`gh auth login -h ${host}\`.`;
    return;
  }
  for (let first = 0; first < pulls.length; first += PULLS_PER_REQUEST) {
    const batch = pulls.slice(first, first + PULLS_PER_REQUEST);
    const { data, restUntil } = await observePullRequests(
      github,
      batch.map(({ address }) => address),
    );
    for (const [index, { room, card }] of batch.entries()) {
      const pull = data[index];
      if (!pull) {
        round.problem = `gh cannot see ${card.doc.field('pr_url')}. Check \`gh auth status\`.`;
        continue;
      }
      await followOne(context, { github, room, card, pull }, round).catch((error) => {
        if (error instanceof RateLimited) throw error;
        round.problem = `in ${room.name}, ${explain(error)}`;
      });
    }
    if (restUntil) throw new RateLimited(restUntil);
  }
}

async function followOne(context: Context, followed: Followed, round: Round): Promise<void> {
  const { room, card, pull } = followed;
  const file = pullRequestsFile(context.home, room.name);
  const all = file.read()?.open ?? [];
  const last = all.find(({ status }) => status.url === card.doc.field('pr_url'));
  if (pull.state !== 'open') {
    // A gate that runs there may take long, so this waits for the next round.
    if (!isLocked(locks.merge(context.home, room.name))) await endPullRequest(context, followed);
    round.hasChanged = true;
    return;
  }
  const seen = await passOnNews(context, followed, last);
  if (seen.status.checks.pending > 0) round.hasRunningChecks = true;
  if (JSON.stringify(seen) === JSON.stringify(last)) return;
  round.hasChanged = true;
  file.write({ open: [...all.filter((other) => other !== last), seen] });
}
