// Everything that a worker or a seat needs before its agent starts.

import { existsSync } from 'node:fs';
import { refuse } from '../base/errors.ts';
import { expandHome } from '../base/paths.ts';
import { didYouMean } from '../base/text.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { approvedTeam } from '../project/approval.ts';
import { requireBudget } from '../project/budget.ts';
import { requireFreeRepos } from '../project/own-room.ts';
import { findBranch, reposOf, requireRepos, roomRepoOf, teamOf } from '../project/repos.ts';
import { bulletsOf } from '../room/item-sections.ts';
import { asKind, loadRoom, recordIn } from '../room/load.ts';
import type { Room } from '../room/room.ts';
import { localMachine } from '../sessions/machine.ts';
import { readMember } from '../sessions/member.ts';
import { LOCAL } from '../sessions/targets.ts';
import { roleNamed, seatsOf } from '../team/team.ts';
import { isInstructionFile, quotedInstructions } from '../workspace/instructions.ts';
import { ensureIntegration } from '../workspace/integration.ts';
import { mainCheckout } from '../workspace/ownership.ts';
import { repoOf } from '../workspace/repo.ts';
import { worktreeVariables } from '../workspace/variables.ts';
import {
  buildLaunchSpec,
  inFolder,
  inWorktree,
  type LaunchRequest,
  type LaunchSpec,
} from './build-spec.ts';
import { chooseFirstBase } from './first-base.ts';
import { followJudgedWork } from './review-worktree.ts';
import { startOf } from './start-point.ts';

export type { LaunchSpec } from './build-spec.ts';

type WorkerRequest = {
  room: string;
  item: string;
  repo?: string;
  base?: string;
  backend?: string;
  target?: string;
  /** Starts even though a dependency is not merged. */
  force?: boolean;
};

/** Harmless to call again on a resume, when neither the budget nor dependencies are checked. */
export async function workerSpec(context: Context, request: WorkerRequest): Promise<LaunchSpec> {
  const { home } = context;
  const room = await loadRoom(home, request.room);
  const item = asKind(recordIn(room, request.item), 'item');
  if (item.agent === '') await requireBudget(context, room);
  const existing = await findBranch(home, room, item.id);
  const judged = item.reviews ? await findBranch(home, room, item.reviews) : undefined;
  const named = request.repo && (await repoOf(expandHome(request.repo, home.user, context.cwd)));
  const repo =
    existing?.repo ??
    (named || judged?.repo) ??
    (item.isResearch ? reposOf(home, room).find(existsSync) : requireRepos(home, room)[0]);
  const team = await approvedTeam(context, room, repo);
  const launch: LaunchRequest = {
    room,
    repo,
    team,
    member: item.id,
    role: roleNamed(team, item.owner),
    tier: item.tier || undefined,
    backend: request.backend,
    target: request.target,
    mayReview: item.isReview,
  };
  if (item.isResearch || !repo)
    return buildLaunchSpec(context, launch, async () => inFolder(context, launch));

  await adoptRepo(context, room, await repoOf(repo));
  const spec = await buildLaunchSpec(context, launch, async () => {
    const roomRepo = roomRepoOf(room, repo, team);
    if (!existing) await chooseFirstBase(context, roomRepo, team);
    const start = existing?.commit ?? (await startOf(roomRepo, { ...request, room, item }));
    return inWorktree(context, launch, { repo, start });
  });
  if (item.isReview && !(existing && request.base)) {
    await followJudgedWork(context, { room, review: item, spec, isNew: !existing });
  }
  return fittedToWorktree(
    context,
    launch,
    { ...spec, isChat: item.isChat },
    bulletsOf(item.doc, 'Inputs'),
  );
}

export async function seatSpec(
  context: Context,
  request: { room: string; name: string; backend?: string; target?: string },
): Promise<LaunchSpec> {
  const { home } = context;
  const room = await loadRoom(home, request.room);
  const [repo] = room.brief.repos.length > 0 ? requireRepos(home, room) : [];
  const team = await approvedTeam(context, room, repo);
  const role = roleNamed(team, request.name);
  if (!role?.kind) {
    const hint = didYouMean(request.name, await seatNames(context, room.name));
    refuse(`${room.name} has no seat "${request.name}".${hint || ' See `rooms check`.'}`);
  }
  // As with a worker, coming back after a reboot or a restart is nothing new.
  if (!readMember(home, room.name, role.name)?.launch) await requireBudget(context, room);
  const { backend, target } = request;
  const mayReview = role.kind === 'reviewer';
  const launch: LaunchRequest = {
    room,
    repo,
    team,
    member: role.name,
    role,
    backend,
    target,
    mayReview,
  };
  const spec = await buildLaunchSpec(context, launch, async () => {
    if (!repo || role.workdir.type === 'project') return inFolder(context, launch);
    const roomRepo = roomRepoOf(room, await repoOf(repo), team);
    await chooseFirstBase(context, roomRepo, team);
    const { tip } = await ensureIntegration(roomRepo);
    return inWorktree(context, launch, { repo, start: tip });
  });
  return fittedToWorktree(context, launch, spec);
}

/** Adds the worktree's variables, and the instruction files that it lacks or the inputs name. */
async function fittedToWorktree(
  { home }: Context,
  { role, target = role?.target ?? LOCAL }: LaunchRequest,
  spec: LaunchSpec,
  inputs: string[] = [],
): Promise<LaunchSpec> {
  if (!spec.setUp) return spec;
  const { workspace } = spec.setUp;
  const isMirror = target !== LOCAL;
  const named = inputs.filter((input) => isInstructionFile(input) && !input.includes('../'));
  const [{ ROOMS_PORT_BASE = '', ...localEnv }, instructions] = await Promise.all([
    worktreeVariables({ ...workspace, env: localMachine(home).env }, spec.cwd),
    quotedInstructions(mainCheckout(workspace.repo), spec.cwd, { named, isMirror }),
  ]);
  return {
    ...spec,
    env: { ROOMS_PORT_BASE, ...spec.env },
    localEnv: isMirror ? undefined : localEnv,
    prompt: [spec.prompt, instructions].filter(Boolean).join('\n\n'),
  };
}

/** In file order. */
export async function seatNames({ home }: Context, room: string): Promise<string[]> {
  return seatsOf(await teamOf(home, await loadRoom(home, room))).map(({ name }) => name);
}

/** Merging and pruning look in the room's repos, so one named with --repo joins them. */
async function adoptRepo(context: Context, room: Room, repo: string): Promise<void> {
  if (reposOf(context.home, room).includes(repo)) return;
  if (!room.brief.leadless) await requireFreeRepos(context.home, [repo], room.name);
  await changeRoom(context, room.name, async (change) => {
    const { brief } = await change.room();
    brief.doc.setField('repos', [...new Set([...brief.repos, repo])]);
    change.save(brief);
  });
}
