// Finds and reads a team file. The YAML parser is loaded only when there is one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  NO_TEAM,
  type Problem,
  refuseProblems,
  type Setting,
  TEAM_FILE,
  type Team,
} from './team.ts';

/** The room's own file, or else the repo's. */
export function findTeamFile({ paths, checkout }: Setting, room?: string): string | undefined {
  const places = [room && join(paths.root, room), checkout && join(checkout, '.rooms')];
  return places.flatMap((place) => (place ? join(place, TEAM_FILE) : [])).find(existsSync);
}

export async function inspectTeam(
  file: string,
  setting: Setting,
): Promise<{ team: Team; problems: Problem[] }> {
  const { parseTeam } = await import('./parse.ts');
  return parseTeam(file, setting);
}

/** A room's team, approved or not. Refuses with every problem of a broken file. */
export async function readTeam(room: string, setting: Setting): Promise<Team> {
  const file = findTeamFile(setting, room);
  if (!file) return NO_TEAM;
  const { team, problems } = await inspectTeam(file, setting);
  refuseProblems(problems);
  return team;
}
