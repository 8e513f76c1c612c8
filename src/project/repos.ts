// Joins a room's record, its team file and its repos.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { refuse, refuseOn } from '../base/errors.ts';
import { installRoot } from '../base/install.ts';
import { expandHome } from '../base/paths.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import type { Item } from '../room/item.ts';
import { type Room, unreadableObjection } from '../room/room.ts';
import { withoutIdentity } from '../sessions/environment.ts';
import { readTeam } from '../team/load.ts';
import type { Team, TeamContext } from '../team/team.ts';
import { branchOf, type RoomRepo, type Workspace } from '../workspace/layout.ts';
import { mainCheckout } from '../workspace/ownership.ts';
import { commitOf, tipOf } from '../workspace/refs.ts';
import { reposIn } from './own-room.ts';

export function reposOf(home: Home, room: Room): string[] {
  return reposIn(home, room.brief);
}

/** The room's repos that are on this machine, of which there must be one. */
export function requireRepos(home: Home, room: Room): [string, ...string[]] {
  refuseOn(unreadableObjection(room, 'BRIEF'));
  const repos = reposOf(home, room);
  const [first, ...others] = repos.filter((repo) => existsSync(repo));
  if (first) return [first, ...others];
  const cause = repos[0] ? `${repos[0]} does not exist` : `${room.name} has no repo`;
  return refuse(`${cause}. Name one with \`rooms set ${room.name} BRIEF repos=<path>\`.`);
}

export function teamContextOf(home: Home, repo: string | undefined): TeamContext {
  return { paths: home, config: home.config(), repo, checkout: repo && mainCheckout(repo) };
}

/** The team as written, approved or not. Run nothing from it: that needs `approvedTeam`. */
export function teamOf(home: Home, room: Room, repo = reposOf(home, room)[0]): Promise<Team> {
  return readTeam(room.name, teamContextOf(home, repo));
}

export function roomRepoOf(room: Room, repo: string, team?: Team): RoomRepo {
  const { base } = team?.repo ?? {};
  return {
    repo,
    room: room.name,
    code: room.brief.code?.branch,
    base,
    storage: team?.storage?.folder,
  };
}

/** For looking and tidying, which a broken team file must not prevent. */
export async function lenientRoomRepo(home: Home, room: Room, repo: string): Promise<RoomRepo> {
  return roomRepoOf(room, repo, await teamOf(home, room, repo).catch(() => undefined));
}

/** The folder for new worktrees, unless they go beside the repo. Existing ones stay where they are. */
export function worktreeRootOf(home: Home, team: Team): string | undefined {
  const configured = home.config().worktreeRoot;
  return team.storage?.folder ?? (configured && expandHome(configured, home.user));
}

export function workspaceOf(context: Context, roomRepo: RoomRepo, team: Team): Workspace {
  const { home } = context;
  const { copy, bootstrap, bootstrapTimeoutMs, gate, gateTimeoutMs } = team.repo;
  // So that a gate can be `rooms exclusive -- …` wherever it is started from.
  const PATH = [home.env.PATH, join(installRoot, 'plugin', 'bin')].join(delimiter);
  return {
    ...roomRepo,
    storage: worktreeRootOf(home, team),
    paths: home,
    env: { ...withoutIdentity(home.env), PATH },
    copy,
    bootstrap,
    bootstrapTimeoutMs,
    gate: gate ? { command: gate, timeoutMs: gateTimeoutMs } : undefined,
    show: context.progress,
  };
}

type ItemBranch = { repo: string; branch: string; commit: string };

/** An item's branch, in whichever of the room's repos has it. */
export async function findBranch(
  home: Home,
  room: Room,
  id: string,
): Promise<ItemBranch | undefined> {
  for (const repo of reposOf(home, room)) {
    const branch = branchOf(roomRepoOf(room, repo), id);
    const commit = await tipOf(repo, branch);
    if (commit) return { repo, branch, commit };
  }
  return undefined;
}

/** The tip of an item's branch or, once that is pruned, the commit that was merged. */
export async function findWork(
  home: Home,
  room: Room,
  { id, merged }: Item,
): Promise<Omit<ItemBranch, 'branch'> | undefined> {
  const branch = await findBranch(home, room, id);
  if (branch || !merged) return branch;
  for (const repo of requireRepos(home, room)) {
    const commit = await commitOf(repo, merged);
    if (commit) return { repo, commit };
  }
  return undefined;
}
