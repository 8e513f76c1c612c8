import { dirname } from 'node:path';
import type { Home } from '../record/home.ts';
import { type PlaceholderValues, rosterOf } from '../team/prompt.ts';
import type { Role, Team } from '../team/team.ts';
import { mainCheckout } from '../workspace/ownership.ts';
import { configValue } from '../workspace/refs.ts';
import { worktreeRootOf } from './repos.ts';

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
  };
}
