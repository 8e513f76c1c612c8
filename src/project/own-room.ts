// Which room is meant by `.`, and which room a repo belongs to.
import { refuse } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { expandHome } from '../base/paths.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import type { Brief } from '../room/brief.ts';
import { readRoomFile, roomNames } from '../room/load.ts';
import { findRepo } from '../workspace/repo.ts';

/** A brief's repos as real paths, however they were typed. */
export function reposIn(home: Home, brief: Brief): string[] {
  return brief.repos.map((path) => realPath(expandHome(path, home.user)));
}

/** The open room that has this repo, given as its main checkout's real path. */
export async function openRoomOfRepo(
  home: Home,
  repo: string,
  except?: string,
): Promise<string | undefined> {
  for (const name of await roomNames(home)) {
    const brief = name === except ? undefined : await readRoomFile(home, name, 'BRIEF.md');
    if (brief?.kind !== 'brief' || brief.closed) continue;
    if (reposIn(home, brief).includes(repo)) return name;
  }
  return undefined;
}

export async function requireFreeRepos(home: Home, repos: string[], room: string): Promise<void> {
  for (const repo of repos) {
    const other = await openRoomOfRepo(home, realPath(expandHome(repo, home.user)), room);
    if (other) {
      refuse(
        `${repo} already has the open room ${other}. Add to it, or run \`rooms close ${other} "<outcome>"\`.`,
      );
    }
  }
}

/** The caller's own room, or else the current repo's. */
export async function findOwnRoom({ home, actor, cwd }: Context): Promise<string | undefined> {
  if ('room' in actor) return actor.room;
  const repo = await findRepo(cwd);
  return repo && openRoomOfRepo(home, repo);
}

export async function resolveRoom(context: Context, typed: string): Promise<string> {
  if (typed !== '.') return typed;
  return (
    (await findOwnRoom(context)) ??
    refuse('No open room belongs to this folder. Name the room, or run `rooms new`.', 'not_found')
  );
}
