// Turns a member's role into its folder and its session's settings.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Permissions } from '../agents/common/adapter.ts';
import { DEFAULT_BACKEND } from '../agents/registry.ts';
import type { PermissionMode } from '../base/config-schema.ts';
import { ownValue } from '../base/own-value.ts';
import type { Context } from '../change/context.ts';
import { roomRepoOf, workspaceOf } from '../project/repos.ts';
import type { Room } from '../room/room.ts';
import { scratchPath } from '../state/files/workspace.ts';
import { makeTmpdir, refuseUnmounted, variablesOf } from '../team/folders.ts';
import { fill, promptFor } from '../team/prompt.ts';
import { permissionsOf, type Role, type Team } from '../team/team.ts';
import type { Workspace } from '../workspace/layout.ts';
import { mainCheckout } from '../workspace/ownership.ts';
import { readyWorktree } from '../workspace/worktree.ts';
import { placeholderValuesFor } from './placeholders.ts';

export type LaunchSpec = {
  cwd: string;
  branch?: string;
  /** How its worktree is set up, for doing the same on a target. */
  setUp?: { workspace: Workspace; role: string };
  scratch: string;
  tier?: string;
  /** These two win over the tier's. */
  model?: string;
  effort?: string;
  permissionMode?: PermissionMode;
  backend?: string;
  target?: string;
  /** The team's layers. Empty without a team file. */
  prompt: string;
  kickoff?: string;
  /** The owner talks to it, so it is not told to work alone and report. */
  isChat?: boolean;
  env: Record<string, string>;
  /** What its worktree changes in this machine's environment. `env` wins over it. */
  localEnv?: NodeJS.ProcessEnv;
  permissions: Permissions;
  /** The command that checks its work. */
  gate?: string;
  wrapper: string[];
  args: string[];
  /** False when the agent has the rooms plugin installed, and must not be handed it again. */
  plugin: boolean;
  /** Removes only what this call made. */
  undo(): Promise<void>;
};

type Place = Pick<LaunchSpec, 'cwd' | 'branch' | 'setUp' | 'undo'>;

export type LaunchRequest = {
  room: Room;
  repo?: string;
  team: Team;
  member: string;
  role?: Role;
  /** The item's own, which outranks the role's choice of model. */
  tier?: string;
  backend?: string;
  target?: string;
  mayReview: boolean;
};

export function inFolder({ home }: Context, { room, repo, role }: LaunchRequest): Place {
  const cwd = role?.workdir.path ?? (repo ? mainCheckout(repo) : join(home.root, room.name));
  return { cwd, undo: async () => {} };
}

export async function inWorktree(
  context: Context,
  { room, team, member, role, target = role?.target ?? 'local' }: LaunchRequest,
  { repo, start }: { repo: string; start: string },
): Promise<Place> {
  const workspace = workspaceOf(context, roomRepoOf(room, repo, team), team);
  const options = { start, role: role?.name ?? member.toLowerCase(), env: variablesOf(role) };
  const isMirror = target !== 'local';
  const { path, branch, undo } = await readyWorktree(workspace, member, { ...options, isMirror });
  return { cwd: path, branch, undo, setUp: { ...options, workspace } };
}

export async function buildLaunchSpec(
  { home }: Context,
  request: LaunchRequest,
  makePlace: () => Promise<Place>,
): Promise<LaunchSpec> {
  const { room, repo, team, member, role, tier, backend = role?.backend } = request;
  refuseUnmounted(team);
  if (role?.tmpdir) makeTmpdir(role.tmpdir);
  const place = await makePlace();
  const scratch = scratchPath(home, room.name, member);
  mkdirSync(scratch, { recursive: true });

  const session = ownValue(team.sessions, backend ?? DEFAULT_BACKEND);
  const byTeam = tier || role?.tier ? undefined : session;
  const byRole = tier && tier !== role?.tier ? undefined : role;
  const placeholderValues = await placeholderValuesFor(home, {
    room: room.name,
    repo,
    team,
    role,
    workdir: place.cwd,
  });
  const permissions = permissionsOf(team, role);
  if (request.mayReview) permissions.allow.push('Bash(rooms review *)');
  return {
    ...place,
    scratch,
    tier: tier ?? role?.tier,
    model: byRole?.model ?? byTeam?.model,
    effort: byRole?.effort ?? byTeam?.effort,
    permissionMode: role?.permissionMode ?? session?.permission_mode,
    backend,
    target: role?.target,
    prompt: promptFor(team, role, placeholderValues),
    kickoff:
      member === role?.name && role.kickoff ? fill(role.kickoff, placeholderValues) : undefined,
    env: variablesOf(role),
    permissions,
    gate: team.repo.gate,
    wrapper: session?.wrapper ?? [],
    args: session?.args ?? [],
    plugin: session?.plugin ?? true,
  };
}
