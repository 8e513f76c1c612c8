// A repo that has been moved or deleted takes a room's branches with it.
import { existsSync } from 'node:fs';
import { expandHome } from '../base/paths.ts';
import { shownName } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { roomChoicesFile } from '../state/files/workspace.ts';

/** One sentence, with the fix, for each repo that an open room has lost. */
export function missingRepoNotices(home: Home, { name, brief, items }: Room): string[] {
  if (brief.closed) return [];
  const missing = brief.repos.filter((repo) => !existsSync(expandHome(repo, home.user)));
  if (missing.length === 0) return [];
  // Records that were only copied to this machine have lost nothing.
  if (!roomChoicesFile(home, name).exists() && !items.some(({ merged }) => merged)) return [];
  return missing.map(
    (repo) =>
      `${name}'s repo ${shownName(repo)} does not exist. If it has moved, run \`rooms set ${name} BRIEF repos=<path>\`.`,
  );
}
