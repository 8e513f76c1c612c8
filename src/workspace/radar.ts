// Sees that two running items will conflict while both workers can still do something about it.

import { tryGit } from '../base/git.ts';
import type { Paths } from '../base/paths.ts';
import { type Radar, radarFile } from '../state/files/workspace.ts';
import { branchOf } from './layout.ts';
import { branchTips } from './refs.ts';

export type Conflict = Radar['conflicts'][number];

function readRadar(paths: Paths, room: string): Radar {
  return radarFile(paths, room).read() ?? { conflicts: [], seen: {}, told: [] };
}

/** What the last scan found. */
export function knownConflicts(paths: Paths, room: string): Conflict[] {
  return readRadar(paths, room).conflicts;
}

export type Scan = { paths: Paths; room: string; repos: readonly string[]; items: string[] };

/** Looks again, calling `tell` once for each pair. Only a pair that has moved costs a merge. */
export async function scanForConflicts(
  { paths, room, repos, items }: Scan,
  tell: (conflict: Conflict) => Promise<unknown>,
): Promise<void> {
  const last = readRadar(paths, room);
  const next: Radar = { conflicts: [], seen: {}, told: [...last.told] };
  for (const repo of items.length > 1 ? repos : []) {
    const tips = await branchTips(repo, branchOf({ repo, room }, ''));
    for (const pair of pairsOf(items)) {
      const commits = pair.flatMap((item) => tips.get(branchOf({ repo, room }, item)) ?? []);
      if (new Set(commits).size < 2) continue;
      const files = last.seen[commits.join()] ?? (await conflictingFiles(repo, commits));
      next.seen[commits.join()] = files;
      if (files.length > 0) next.conflicts.push({ items: pair, files });
    }
  }
  for (const conflict of next.conflicts.filter(
    (found) => !last.told.includes(found.items.join()),
  )) {
    await tell(conflict);
    next.told.push(conflict.items.join());
  }
  if (JSON.stringify(next) !== JSON.stringify(last)) radarFile(paths, room).write(next);
}

function pairsOf(items: string[]): [string, string][] {
  return items.flatMap((first, index) =>
    items.slice(index + 1).map((second): [string, string] => [first, second]),
  );
}

/** A git older than 2.38 fails with another exit code, and the radar then sees nothing. */
async function conflictingFiles(repo: string, commits: string[]): Promise<string[]> {
  const options = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const { code, stdout } = await tryGit(repo, ['merge-tree', ...options, ...commits]);
  return code === 1 ? stdout.split('\0').slice(1).filter(Boolean) : [];
}
