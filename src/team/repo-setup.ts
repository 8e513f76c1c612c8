// The owner's answer to `rooms setup`: a bootstrap and a gate for a repo whose team file names none.
import { jsonHash } from '../base/hash.ts';
import type { Paths } from '../base/paths.ts';
import { repoSetupFile } from '../state/files/project.ts';
import type { Team, TeamContext } from './team.ts';

/** An answer with neither command is a no. */
export type RepoSetup = { bootstrap?: string; gate?: string };

export function keptSetup(paths: Paths, repo: string): RepoSetup | undefined {
  const kept = repoSetupFile(paths, jsonHash(repo)).read();
  return kept && { bootstrap: kept.bootstrap, gate: kept.gate };
}

export function keepSetup(paths: Paths, repo: string, { bootstrap, gate }: RepoSetup): void {
  const answered = new Date().toISOString();
  repoSetupFile(paths, jsonHash(repo)).write({ answered, repo, bootstrap, gate });
}

export function isEmptySetup({ bootstrap, gate }: RepoSetup): boolean {
  return !bootstrap && !gate;
}

export function isSameSetup(one: RepoSetup, other: RepoSetup): boolean {
  return one.bootstrap === other.bootstrap && one.gate === other.gate;
}

/** Fills in each command that the team file leaves out. */
export function withKeptSetup(team: Team, { paths, repo }: TeamContext): Team {
  const kept = repo && keptSetup(paths, repo);
  if (!kept) return team;
  const { bootstrap = kept.bootstrap, gate = kept.gate } = team.repo;
  return { ...team, repo: { ...team.repo, bootstrap, gate } };
}
