// The gate at the end of an agent's turn.

import { noneIfRefused } from '../base/errors.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { approvedWorkspace } from '../project/approval.ts';
import { findBranch, reposOf, teamContextOf, teamOf } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { normalId } from '../record/layout.ts';
import type { Item } from '../room/item.ts';
import { loadRoom } from '../room/load.ts';
import { itemIn, type Room } from '../room/room.ts';
import { readMember } from '../sessions/member.ts';
import { LOCAL } from '../sessions/targets.ts';
import { gateBlocksFile } from '../state/files/workspace.ts';
import { variablesOf } from '../team/folders.ts';
import { findTeamFile } from '../team/load.ts';
import { type Role, roleNamed } from '../team/team.ts';
import { hasOwnWork, worktreeOf } from '../workspace/checkouts.ts';
import { describeGate, runGate } from '../workspace/gate.ts';
import { baseOf } from '../workspace/integration.ts';
import { branchOf, integrationBranch, type RoomRepo } from '../workspace/layout.ts';
import { mainCheckout } from '../workspace/ownership.ts';
import { portBaseOf } from '../workspace/ports.ts';
import { excuseTurn } from './red-base.ts';

/** The text to send the agent back with, or nothing when its turn may end. */
export async function gateAtTurnEnd(
  context: Context,
  { room: name, member }: { room: string; member: string },
): Promise<string | undefined> {
  const room = await loadRoom(context.home, name);
  // A broken or unapproved team file is not this agent's to fix, and stops the merge anyway.
  return judgeTurn(context, room, member).catch(noneIfRefused);
}

export async function hasTurnEndGate(home: Home, room: Room, member: string): Promise<boolean> {
  return (await gatedPost(home, room, member).catch(noneIfRefused)) !== undefined;
}

async function gatedPost(home: Home, room: Room, member: string) {
  if (!reposOf(home, room).some((repo) => findTeamFile(teamContextOf(home, repo), room.name)))
    return;
  const item = itemIn(room, normalId(member));
  if (item && (item.merged || item.state === 'blocked' || item.state === 'dropped')) return;
  const repo = item ? (await findBranch(home, room, item.id))?.repo : reposOf(home, room)[0];
  if (!repo) return;
  const role = roleNamed(await teamOf(home, room, repo), item?.owner ?? member);
  return role?.gateOnStop ? { item, repo, role } : undefined;
}

async function judgeTurn(context: Context, room: Room, member: string) {
  const { home } = context;
  const post = await gatedPost(home, room, member);
  if (!post) return;
  const { item, repo, role } = post;

  const { team, workspace } = await approvedWorkspace(context, room, repo);
  const isInProject = !item && role.workdir.type === 'project';
  const folder = isInProject
    ? (role.workdir.path ?? mainCheckout(repo))
    : await worktreeOf(workspace, member);
  if (!folder) return;
  const who = item?.id ?? member;
  const onTarget = await placeOf(context, room.name, member, role, folder);
  // Its own work cannot be told apart in a shared folder, or when files are only on its target.
  const canTell = !isInProject && (onTarget?.isMirrored ?? true);
  const isUntouched = canTell && !(await hasOwnWork(folder, await sourcesOf(workspace, item)));
  const run = { member: who, stage: 'turn', env: variablesOf(role), onTarget } as const;
  const gate = isUntouched ? undefined : await runGate(workspace, folder, run);

  const counter = gateBlocksFile(home, room.name, member);
  const most = team.repo.gateMaxBlocks;
  const blocks = gate?.status === 'failed' ? (counter.read() ?? 0) + 1 : 0;
  // The base is checked on this machine, so it says nothing of a failure on another.
  const mayBeBase = gate && blocks === 1 && !onTarget && !isInProject;
  if (mayBeBase && (await excuseTurn(context, room, { workspace, gate }))) return;
  counter.write(blocks > most ? 0 : blocks);
  if (gate?.status !== 'failed') return;
  if (blocks <= most) {
    return describeGate(gate, `Fix the cause and commit before you stop (${blocks} of ${most}).`);
  }
  await changeRoom(context, room.name, (change) => {
    const text = describeGate(gate, `${who} ended its turn without making it pass.`);
    const about = item?.id;
    change.announce({ from: 'rooms', to: 'lead', kind: 'warning', text, about, event: 'gate' });
  });
  return undefined;
}

/** The branches that a member starts from, whose code is not its own work. */
async function sourcesOf(roomRepo: RoomRepo, item: Item | undefined): Promise<string[]> {
  const judged = item?.reviews ? [branchOf(roomRepo, item.reviews)] : [];
  return [integrationBranch(roomRepo), (await baseOf(roomRepo)).name, ...judged];
}

async function placeOf(context: Context, room: string, name: string, role: Role, folder: string) {
  const member = readMember(context.home, room, name.toLowerCase());
  if (!member || member.target === (context.home.env.ROOMS_TARGET ?? LOCAL)) return undefined;
  const { gateOnTarget } = await import('../remote/targets/gate.ts');
  const ROOMS_PORT_BASE = String(await portBaseOf(context.home, folder));
  return gateOnTarget(context, member, { ROOMS_PORT_BASE, ...variablesOf(role) });
}
