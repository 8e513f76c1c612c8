import { dirname } from 'node:path';
import { noneIfFailed } from '../base/git.ts';
import { fullName } from '../github/address.ts';
import { gitHubRepoOf } from '../github/remotes.ts';
import { worktreeRootOf } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { type PlaceholderValues, rosterOf } from '../team/prompt.ts';
import type { Role, Team } from '../team/team.ts';
import { mainCheckout } from '../workspace/ownership.ts';
import { configValue } from '../workspace/refs.ts';

type Subject = { room: string; repo?: string; team: Team; role?: Role; workdir: string };

/** What the placeholders in one member's prompts stand for. */
export async function placeholderValuesFor(
  home: Home,
  { room, repo, team, role, workdir }: Subject,
): Promise<PlaceholderValues> {
  const gitName = () => team.file && configValue(repo ?? '/', 'user.name');
  return {
    ROSTER: rosterOf(team),
    ROLE: role?.name ?? 'worker',
    ROOM: room,
    OWNER: team.owner ?? (await gitName()) ?? 'the owner',
    REPO: repo ? mainCheckout(repo) : workdir,
    WORKDIR: workdir,
    WORKTREE_ROOT: worktreeRootOf(home, team) ?? dirname(repo ?? workdir),
    GITHUB_REPO: team.repo.github ?? (await remoteOnGitHub(home, team, repo)) ?? 'none',
    DOCS_REPOS: team.repo.docsRepos.join(', ') || 'none',
    PROJECT_URL: team.project ?? 'none',
  };
}

/** Asking git takes a few processes, so it is done only for a team that uses the answer. */
async function remoteOnGitHub({ env }: Home, team: Team, repo?: string) {
  if (!repo || !JSON.stringify(team).includes('@@GITHUB_REPO@@')) return undefined;
  const found = await gitHubRepoOf(env, repo).catch(noneIfFailed);
  return found && fullName(found);
}
