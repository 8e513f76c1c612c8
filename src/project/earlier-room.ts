// A room from an earlier version has no note of what its owner chose, and must not start asking.
import { existsSync, statSync } from 'node:fs';
import type { Home } from '../record/home.ts';
import { type Room, unreadableObjection } from '../room/room.ts';
import { versionFile } from '../state/files/home.ts';
import { roomChoicesFile } from '../state/files/workspace.ts';
import { privilegedSettingsOf } from '../team/approval.ts';
import { findTeamFile, inspectTeam } from '../team/load.ts';
import { readNote } from '../workspace/integration.ts';
import { branchOf, INTEGRATION } from '../workspace/layout.ts';
import { tipOf } from '../workspace/refs.ts';
import { codeBranchOf, NO_CHOICES } from './choices.ts';
import { reposOf, roomRepoOf, teamContextOf } from './repos.ts';

/** Takes its files as chosen, except where they have plainly changed since. It does so once. */
export async function adoptEarlierRoom(home: Home, room: Room): Promise<void> {
  const file = roomChoicesFile(home, room.name);
  if (file.exists() || unreadableObjection(room, 'BRIEF')) return;
  // Its branches cannot be judged until a repo is back.
  const repos = reposOf(home, room);
  if (repos.length > 0 && !repos.some((repo) => existsSync(repo))) return;
  const [branches, teams] = await Promise.all([earlierBranch(home, room), earlierTeam(home, room)]);
  if (!file.exists()) file.write({ ...NO_CHOICES, branches, teams, repos });
}

async function earlierBranch(home: Home, room: Room): Promise<string[]> {
  const branch = codeBranchOf(room.brief);
  if (!branch) return [];
  for (const roomRepo of reposOf(home, room).map((repo) => roomRepoOf(room, repo))) {
    const hasOwnBranch = await tipOf(roomRepo.repo, branchOf(roomRepo, INTEGRATION));
    if (hasOwnBranch && !(await readNote(roomRepo, 'roomsBase'))) return [];
  }
  return [branch];
}

async function earlierTeam(home: Home, room: Room): Promise<string[]> {
  const setting = teamContextOf(home, reposOf(home, room)[0]);
  const file = findTeamFile({ ...setting, checkout: undefined }, room.name);
  const upgradedAt = versionFile(home).modifiedAt();
  if (!file || (upgradedAt > 0 && statSync(file).mtimeMs > upgradedAt)) return [];
  return [privilegedSettingsOf((await inspectTeam(file, setting)).team, setting).digest];
}
