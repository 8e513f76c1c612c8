// A team file's commands and permissions apply only once the owner has approved them.

import { refuse } from '../base/errors.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { loadRoom } from '../room/load.ts';
import type { Room } from '../room/room.ts';
import { ALL_REMOVED, isApproved, type PrivilegedSettings } from '../team/approval.ts';
import { refuseUnmounted } from '../team/folders.ts';
import { TEAM_FILE, type Team, type TeamContext } from '../team/team.ts';
import type { Workspace } from '../workspace/layout.ts';
import { addChoice } from './choices.ts';
import { branchOnCard, requireChosenBranch } from './code-branch.ts';
import { adoptEarlierRoom } from './earlier-room.ts';
import { requireCarriedSetup } from './moved-repo.ts';
import { roomRepoOf, teamContextOf, teamOf, workspaceOf } from './repos.ts';
import {
  approveInRoom,
  markInForce,
  privilegedSettingsInRoom,
  settingsTurnedOff,
} from './room-team.ts';

async function requestFor({ home }: Context, room: Room, repo?: string): Promise<Request> {
  await adoptEarlierRoom(home, room);
  const team = await teamOf(home, room, repo);
  const setting = teamContextOf(home, repo);
  const privileged = privilegedSettingsInRoom(room.name, team, setting);
  const turnedOff = await settingsTurnedOff(room.name, team, setting);
  const isNeeded = turnedOff.length > 0 || !isApproved(privileged, setting);
  return { team, setting, privileged, turnedOff, isNeeded };
}

/** Refuses a team, a `code:` branch or a lost gate that is not approved, after asking the owner. */
export async function approvedTeam(context: Context, room: Room, repo?: string): Promise<Team> {
  const request = await requestFor(context, room, repo);
  const { team, setting } = request;
  if (!request.isNeeded) {
    markInForce(room.name, team, setting);
    if (!repo) return team;
    await requireCarriedSetup(context, room, repo, team);
    await requireChosenBranch(context, room, roomRepoOf(room, repo, team));
    return team;
  }
  const id = await askForApproval(context, room.name, request);
  if (!team.file) refuse(`The team file is gone. Put it back, or the owner can answer ${id}.`);
  return refuse(
    `${team.file} is not approved as it now stands. The owner can answer ${id}, or run \`rooms check ${room.name} --approve\`.`,
  );
}

export async function approvedWorkspace(
  context: Context,
  room: Room,
  repo: string,
): Promise<{ team: Team; workspace: Workspace }> {
  const team = await approvedTeam(context, room, repo);
  refuseUnmounted(team);
  return { team, workspace: workspaceOf(context, roomRepoOf(room, repo, team), team) };
}

type Request = {
  team: Team;
  setting: TeamContext;
  privileged: PrivilegedSettings;
  turnedOff: string[];
  isNeeded: boolean;
};

function openRequests(room: Room, repo: string | undefined): Card[] {
  return room.cards.filter(
    (card) =>
      card.type === 'team' &&
      !branchOnCard(card) &&
      isUndecided(card) &&
      card.doc.field('repo') === (repo ?? ''),
  );
}

const TURNED_OFF = "It replaces the repo's team file, which turns these off:";

function questionFor({ privileged, turnedOff }: Request): string {
  if (turnedOff.length > 0) return "Let the room's team file replace the repo's?";
  return privileged === ALL_REMOVED
    ? "Go on without the team file's commands and permissions?"
    : 'Let the team file run these commands and set these permissions?';
}

function askForApproval(context: Context, name: string, request: Request): Promise<string> {
  const { team, privileged, turnedOff } = request;
  const { repo } = request.setting;
  const indented = (line: string) => `    ${line}`;
  return changeRoom(context, name, async (change) => {
    const open = openRequests(await change.room(), repo);
    const same = open.find((card) => card.doc.field('approves') === privileged.digest);
    if (same) return same.id;
    const card = await openCard(change, {
      type: 'team',
      title: questionFor(request),
      options: ['Approve', 'Do not approve'],
      why: [
        `Agents can edit ${team.file ?? TEAM_FILE}, and these settings act outside any sandbox.`,
        'No worker or seat starts, and nothing merges, until you approve them.',
        ...(privileged.lines.length > 0 ? ['', ...privileged.lines.map(indented)] : []),
        ...(turnedOff.length > 0 ? ['', TURNED_OFF, '', ...turnedOff.map(indented)] : []),
      ].join('\n'),
      fields: { approves: privileged.digest, repo: repo ?? '' },
    });
    for (const old of open) supersedeCard(change, old, `the team file changed; see ${card.id}`);
    return card.id;
  });
}

/** The yes is for what the card showed, so a file that has changed since gets a new card. */
export async function approveFromCard(context: Context, name: string, card: Card): Promise<string> {
  const branch = branchOnCard(card);
  if (branch) {
    addChoice(context.home, name, 'branches', branch);
    return `${name} may merge into ${branch}.`;
  }
  const room = await loadRoom(context.home, name);
  const request = await requestFor(context, room, card.doc.field('repo') || undefined);
  const isAsShown = request.privileged.digest === card.doc.field('approves');
  if (isAsShown) approveInRoom(name, request.team, request.setting);
  if (isAsShown || !request.isNeeded) return 'The team file is approved.';
  const id = await askForApproval(context, name, request);
  return refuse(`The team file has changed since ${card.id}. Answer ${id} instead.`, 'changed');
}

/** Withdraws the open approval cards once the team has been approved another way. */
export function withdrawRequests(context: Context, name: string, repo?: string): Promise<void> {
  return changeRoom(context, name, async (change) => {
    for (const card of openRequests(await change.room(), repo)) {
      supersedeCard(change, card, 'approved with rooms check');
      const text = `The owner approved the team file, so ${card.id} needs no answer.`;
      change.announce({
        to: 'lead',
        kind: 'decision',
        text,
        about: card.id,
        event: 'answered',
        card: { title: card.title },
      });
    }
  });
}
