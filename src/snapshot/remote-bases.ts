// What is known of the remotes of the open rooms' bases. src/github/remote-base.ts finds it out.
import { basename } from 'node:path';
import { realPath } from '../base/files.ts';
import { expandHome } from '../base/paths.ts';
import { plural, shownName } from '../base/text.ts';
import { HOUR, MINUTE } from '../base/time.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { type RemoteBase, remoteBaseFile } from '../state/files/github.ts';

/** A laptop is often offline for a moment, which is no news. */
const FAILURES_WORTH_TELLING = 3;

export function remoteBasesOf(home: Home, views: readonly { room: Room }[]): RemoteBase[] {
  const known = remoteBaseFile.all(home).flatMap((file) => file.read() ?? []);
  if (known.length === 0) return [];
  const typed = new Set(views.flatMap(({ room: { brief } }) => (brief.closed ? [] : brief.repos)));
  const repos = [...typed].map((repo) => realPath(expandHome(repo, home.user)));
  return known.filter(({ repo }) => repos.includes(repo));
}

/** After a failure the wait starts at a minute, and doubles up to an hour. */
export function nextFetchAt(home: Home, { triedAt, failures }: RemoteBase): number {
  const { fetchMinutes } = home.config();
  if (fetchMinutes === 0) return Number.POSITIVE_INFINITY;
  // The clock has been set back.
  if (triedAt > Date.now()) return 0;
  const waitMs =
    failures > 0 ? Math.min(MINUTE * 2 ** (failures - 1), HOUR) : fetchMinutes * MINUTE;
  return triedAt + waitMs;
}

export function describeBehind(known: RemoteBase): string | undefined {
  const { repo, base, remote, ahead, behind } = known;
  if (behind === 0) return undefined;
  const where = shownName(basename(repo));
  // A bare pull may ask a fork, and a rebase would rewrite commits that open rooms build on.
  const pull = `git pull ${ahead > 0 ? '--no-rebase ' : ''}${remote} ${base}`;
  return `${base} is ${plural(behind, 'commit')} behind ${remote}/${base} in ${where}. Run \`${pull}\` on it.`;
}

export function describeFailure({ repo, remote, problem }: RemoteBase): string | undefined {
  return problem && `Cannot fetch from ${remote} in ${shownName(basename(repo))}: ${problem}`;
}

export function remoteBaseNotices(home: Home, views: readonly { room: Room }[]): string[] {
  return remoteBasesOf(home, views).flatMap((known) => {
    const isFailing = known.failures >= FAILURES_WORTH_TELLING && home.config().fetchMinutes > 0;
    const failure = isFailing && `${describeFailure(known)} Set fetchMinutes to 0 to stop trying.`;
    return [describeBehind(known), failure].filter((text) => typeof text === 'string');
  });
}
