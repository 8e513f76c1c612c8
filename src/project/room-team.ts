// Which settings of a room's team need the owner's yes, and what a yes notes.

import type { Context } from '../change/context.ts';
import { shortHash } from '../room/record.ts';
import { teamInForceFile } from '../state/files/project.ts';
import { roomChoicesFile } from '../state/files/workspace.ts';
import {
  ALL_REMOVED,
  approve,
  isApproved,
  type PrivilegedSettings,
  privilegedSettingsOf,
} from '../team/approval.ts';
import { findTeamFile, inspectTeam } from '../team/load.ts';
import type { Team, TeamContext } from '../team/team.ts';
import { addChoice, isChosen, NO_CHOICES } from './choices.ts';
import { teamContextOf } from './repos.ts';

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

/** The settings of the repo's team file that the room's own turns off without the owner's yes. */
export async function settingsTurnedOff(
  room: string,
  team: Team,
  setting: TeamContext,
): Promise<string[]> {
  const reposFile = findTeamFile(setting);
  if (!reposFile || reposFile === team.file) return [];
  const own = privilegedSettingsOf(team, setting);
  if (isChosen(setting.paths, room, 'teams', own.digest)) return [];
  const { lines } = privilegedSettingsOf((await inspectTeam(reposFile, setting)).team, setting);
  return lines.filter((line) => !own.lines.includes(line));
}

/** Approves the team as it stands, also in place of the repo's. */
export function approveInRoom(room: string, team: Team, setting: TeamContext): void {
  approve(privilegedSettingsInRoom(room, team, setting), setting);
  chooseTeam(room, team, setting);
  markInForce(room, team, setting);
}

function chooseTeam(room: string, team: Team, setting: TeamContext): void {
  if (team.file === findTeamFile(setting)) return;
  addChoice(setting.paths, room, 'teams', privilegedSettingsOf(team, setting).digest);
}

export function markInForce(room: string, team: Team, setting: TeamContext): void {
  const privileged = privilegedSettingsOf(team, setting);
  const mark = inForceMark(room, setting);
  if (privileged.lines.length === 0 || mark.exists()) return;
  if (isApproved(privileged, setting)) mark.write('');
}

/** Notes how a new room starts, so that a change before its first worker needs approval too. */
export async function noteNewRoom(
  { home }: Context,
  room: string,
  { repos, isOwnersTeam }: { repos: string[]; isOwnersTeam: boolean },
): Promise<void> {
  roomChoicesFile(home, room).write({ ...NO_CHOICES, repos });
  for (const setting of repos.map((repo) => teamContextOf(home, repo))) {
    const file = findTeamFile(setting, room);
    if (!file) continue;
    const { team } = await inspectTeam(file, setting);
    if (isOwnersTeam) chooseTeam(room, team, setting);
    markInForce(room, team, setting);
  }
}
