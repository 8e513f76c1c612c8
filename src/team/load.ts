// Finds and reads a team file. The YAML parser is loaded only when there is one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withKeptSetup } from './repo-setup.ts';
import {
  NO_TEAM,
  type Problem,
  refuseProblems,
  TEAM_FILE,
  type Team,
  type TeamContext,
} from './team.ts';

/** The room's own file, or else the repo's. */
export function findTeamFile({ paths, checkout }: TeamContext, room?: string): string | undefined {
  const places = [room && join(paths.root, room), checkout && join(checkout, '.rooms')];
  return places.flatMap((place) => (place ? join(place, TEAM_FILE) : [])).find(existsSync);
}

export async function inspectTeam(
  file: string,
  context: TeamContext,
): Promise<{ team: Team; problems: Problem[] }> {
  const { parseTeam } = await import('./parse.ts');
  const { team, problems } = parseTeam(file, context);
  return { team: withKeptSetup(team, context), problems };
}

/** A room's team, approved or not. Refuses with every problem of a broken file. */
export async function readTeam(room: string | undefined, context: TeamContext): Promise<Team> {
  const file = findTeamFile(context, room);
  if (!file) return withKeptSetup(NO_TEAM, context);
  const { team, problems } = await inspectTeam(file, context);
  refuseProblems(problems);
  return team;
}
