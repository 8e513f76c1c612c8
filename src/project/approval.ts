// A team file's commands and permissions apply only once the owner has approved them.

import { refuse } from '../base/errors.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { loadRoom } from '../room/load.ts';
import { shortHash } from '../room/record.ts';
import type { Room } from '../room/room.ts';
import { teamInForceFile } from '../state/files/project.ts';
import {
  ALL_REMOVED,
  approve,
  isApproved,
  type PrivilegedSettings,
  privilegedSettingsOf,
} from '../team/approval.ts';
import { refuseUnmounted } from '../team/folders.ts';
import { TEAM_FILE, type Team, type TeamContext } from '../team/team.ts';
import type { Workspace } from '../workspace/layout.ts';
import { roomRepoOf, teamContextOf, teamOf, workspaceOf } from './repos.ts';

/** A damaged mark still counts, or damaging it would let the gate be taken out unasked. */
function inForceMark(room: string, { paths, repo = '' }: TeamContext) {
  return teamInForceFile(paths, room, shortHash(repo));
}

/** Removing the last privileged setting, such as the gate, needs approval too. */
export function privilegedSettingsInRoom(
  room: string,
  team: Team,
  setting: TeamContext,
): PrivilegedSettings {
  const privileged = privilegedSettingsOf(team, setting);
  const isEmptied = privileged.lines.length === 0 && inForceMark(room, setting).exists();
  return isEmptied ? ALL_REMOVED : privileged;
}

/** Refuses a team that is not approved, after putting it to the owner. */
export async function approvedTeam(context: Context, room: Room, repo?: string): Promise<Team> {
  const team = await teamOf(context.home, room, repo);
  const setting = teamContextOf(context.home, repo);
  const privileged = privilegedSettingsInRoom(room.name, team, setting);
  if (isApproved(privileged, setting)) {
    const mark = inForceMark(room.name, setting);
    if (privileged.lines.length > 0 && !mark.exists()) mark.write('');
    return team;
  }
  const id = await askForApproval(context, room.name, { team, privileged, repo });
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

type Request = { team: Team; privileged: PrivilegedSettings; repo?: string };

function openRequests(room: Room, repo: string | undefined): Card[] {
  return room.cards.filter(
    (card) => card.type === 'team' && isUndecided(card) && card.doc.field('repo') === (repo ?? ''),
  );
}

function askForApproval(context: Context, name: string, request: Request): Promise<string> {
  const { team, privileged, repo } = request;
  return changeRoom(context, name, async (change) => {
    const open = openRequests(await change.room(), repo);
    const same = open.find((card) => card.doc.field('approves') === privileged.digest);
    if (same) return same.id;
    const card = await openCard(change, {
      type: 'team',
      title:
        privileged === ALL_REMOVED
          ? "Go on without the team file's commands and permissions?"
          : 'Let the team file run these commands and set these permissions?',
      options: ['Approve', 'Do not approve'],
      why: [
        `Agents can edit ${team.file ?? TEAM_FILE}, and these settings act outside any sandbox.`,
        'No worker or seat starts, and nothing merges, until you approve them.',
        '',
        ...privileged.lines.map((line) => `    ${line}`),
      ].join('\n'),
      fields: { approves: privileged.digest, repo: repo ?? '' },
    });
    for (const old of open) supersedeCard(change, old, `the team file changed; see ${card.id}`);
    return card.id;
  });
}

/** The yes is for what the card showed, so a file that has changed since gets a new card. */
export async function approveFromCard(context: Context, name: string, card: Card): Promise<string> {
  const repo = card.doc.field('repo') || undefined;
  const setting = teamContextOf(context.home, repo);
  const team = await teamOf(context.home, await loadRoom(context.home, name), repo);
  const privileged = privilegedSettingsInRoom(name, team, setting);
  if (privileged.digest === card.doc.field('approves')) approve(privileged, setting);
  if (isApproved(privileged, setting)) return 'The team file is approved.';
  const id = await askForApproval(context, name, { team, privileged, repo });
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
