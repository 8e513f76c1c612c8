// How a repo's base stands against its remote's. Rooms fetches, and never pulls.
import { RoomsError } from '../base/errors.ts';
import { jsonHash } from '../base/hash.ts';
import { withLock } from '../base/locks.ts';
import type { Home } from '../record/home.ts';
import { ifWritable } from '../room/closed-rooms.ts';
import { nextFetchAt } from '../snapshot/remote-bases.ts';
import { type RemoteBase, remoteBaseFile } from '../state/files/github.ts';
import { locks } from '../state/locks.ts';
import { askGit, headRef, trackingRef } from '../workspace/refs.ts';
import { fetchUnattended } from './background-fetch.ts';
import { chooseRemotes } from './remotes.ts';

type Subject = {
  repo: string;
  base: string;
  /** The team file's `repo.github`. */
  github?: string;
};

export type FetchRequest = {
  timeoutMs: number;
  /** How old a fetch may be and still count. Left out: `fetchMinutes`. */
  freshMs?: number;
  /** How soon after a failure to try again. Left out: less and less often. */
  retryMs?: number;
};

/** Gives nothing for a repo with no remote. A failure is part of the result. */
export async function fetchBase(
  home: Home,
  { repo, base, github }: Subject,
  { timeoutMs, freshMs, retryMs }: FetchRequest,
): Promise<RemoteBase | undefined> {
  const key = jsonHash([repo, base]);
  const file = remoteBaseFile(home, key);
  const remotes =
    (await chooseRemotes(home.env, repo, base, github)) ??
    (github ? await chooseRemotes(home.env, repo, base) : undefined);
  if (!remotes) {
    if (file.exists()) file.remove();
    return undefined;
  }
  const remote = remotes.base.name;
  const askedAt = Date.now();
  const lastKnown = (): RemoteBase => {
    const last = file.read();
    const never = { repo, base, remote, ahead: 0, behind: 0, triedAt: 0, failures: 0 };
    return last?.remote === remote ? last : never;
  };
  const fetchIfDue = async () => {
    const last = lastKnown();
    const waitMs = last.failures > 0 ? retryMs : freshMs;
    const dueAt = Math.min(last.triedAt + (waitMs ?? Infinity), nextFetchAt(home, last));
    if (home.config().fetchMinutes === 0 || dueAt > askedAt) return recount(home, last);
    const problem = await fetchUnattended(home.env, { repo, remote, branch: base }, timeoutMs);
    const failures = problem ? last.failures + 1 : 0;
    return recount(home, { ...last, triedAt: Date.now(), failures, problem });
  };
  return withLock(locks.fetch(home, key), fetchIfDue, timeoutMs).catch((error) => {
    // Another process has been fetching for all that time.
    if (error instanceof RoomsError) return counted(lastKnown());
    throw error;
  });
}

/** Compares the two branches as they are here, since the owner may have pulled or fetched. */
export async function recount(home: Home, last: RemoteBase): Promise<RemoteBase> {
  const next = await counted(last);
  const file = remoteBaseFile(home, jsonHash([last.repo, last.base]));
  const stored = file.read();
  const isOvertaken = stored && stored.triedAt > next.triedAt && stored.triedAt <= Date.now();
  if (!isOvertaken && JSON.stringify(stored) !== JSON.stringify(next)) {
    ifWritable(() => file.write(next));
  }
  return next;
}

async function counted(last: RemoteBase): Promise<RemoteBase> {
  const { repo, base, remote } = last;
  const range = `${headRef(base)}...${trackingRef(remote, base)}`;
  const counts = await askGit(repo, ['rev-list', '--left-right', '--count', range, '--']);
  const [ahead = 0, behind = 0] = counts?.split(/\s+/).map(Number) ?? [];
  return { ...last, ahead, behind };
}
