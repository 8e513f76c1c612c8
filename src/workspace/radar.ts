// Sees that two items will conflict, in one room or across a repo's rooms, before either lands.

import { tryGit } from '../base/git.ts';
import type { Paths } from '../base/paths.ts';
import { type Radar, radarFile } from '../state/files/workspace.ts';
import { baseOf } from './integration.ts';
import { branchOf, integrationBranch, type RoomRepo } from './layout.ts';
import { branchTips, filesChanged } from './refs.ts';

export type Conflict = Radar['conflicts'][number];

function readRadar(paths: Paths, room: string): Radar {
  return radarFile(paths, room).read() ?? { conflicts: [], seen: {}, told: [] };
}

/** What the last scan found. */
export function knownConflicts(paths: Paths, room: string): Conflict[] {
  return readRadar(paths, room).conflicts;
}

/** A room in one repo, with its items whose work may not have landed yet. */
export type Side = RoomRepo & { items: { id: string; isRunning: boolean; isMerged: boolean }[] };

export type Scan = { paths: Paths; room: string; repos: { own: Side; others: Side[] }[] };

/** Gives the files that the last scan found for a key, or else asks git. */
type Memo = (key: string, find: () => Promise<string[]>) => Promise<string[]>;

/** Every room of a repo asks git about the same commits, so they share its answers. */
const answers = new Map<string, Promise<string[]>>();
const ANSWERS_KEPT = 1000;

const findOnce: Memo = (key, find) => {
  const known = answers.get(key);
  if (known) return known;
  if (answers.size >= ANSWERS_KEPT) answers.clear();
  const asked = find();
  answers.set(key, asked);
  asked.catch(() => answers.delete(key));
  return asked;
};

/** Looks again, calling `tell` once for each pair. Only a pair that has moved costs a merge. */
export async function scanForConflicts(
  { paths, room, repos }: Scan,
  tell: (conflict: Conflict) => Promise<unknown>,
): Promise<void> {
  const last = readRadar(paths, room);
  const next: Radar = { conflicts: [], seen: {}, told: [...last.told] };
  const memo: Memo = async (key, find) => {
    const files = next.seen[key] ?? last.seen[key] ?? (await findOnce(key, find));
    next.seen[key] = files;
    return files;
  };
  for (const { own, others } of repos) {
    const tips = await branchTips(own.repo);
    next.conflicts.push(...(await withinRoom(own, tips, memo)));
    if (others.length > 0) next.conflicts.push(...(await acrossRooms(own, others, tips, memo)));
  }
  for (const conflict of next.conflicts.filter(
    (found) => !last.told.includes(found.items.join()),
  )) {
    await tell(conflict);
    next.told.push(conflict.items.join());
  }
  if (JSON.stringify(next) !== JSON.stringify(last)) radarFile(paths, room).write(next);
}

async function withinRoom(side: Side, tips: Map<string, string>, memo: Memo): Promise<Conflict[]> {
  const conflicts: Conflict[] = [];
  const running = side.items.filter(({ isRunning }) => isRunning).map(({ id }) => id);
  for (const items of pairsOf(running)) {
    const commits = items.flatMap((item) => tips.get(branchOf(side, item)) ?? []);
    if (new Set(commits).size < 2) continue;
    const files = await memo(commits.join(), () => conflictingFiles(side.repo, commits));
    if (files.length > 0) conflicts.push({ items, files });
  }
  return conflicts;
}

/**
 * Rooms start from different commits of the base, so a merge of two branches also meets what has
 * landed in between. Only the files that both items changed themselves count.
 */
async function acrossRooms(own: Side, others: Side[], tips: Map<string, string>, memo: Memo) {
  const { repo } = own;
  const base = await baseOf(own);
  async function workOf(side: Side) {
    const found = [];
    for (const { id, isMerged } of side.items) {
      const tip = tips.get(branchOf(side, id));
      if (!tip) continue;
      const since = (from: string) => memo(`${from}...${tip}`, () => filesChanged(repo, from, tip));
      const unlanded = await since(base.tip);
      // A branch also holds what its room had merged when it started.
      const integration = isMerged ? undefined : tips.get(integrationBranch(side));
      const added = new Set(integration ? await since(integration) : unlanded);
      found.push({ id, tip, changed: new Set(unlanded.filter((file) => added.has(file))) });
    }
    return found;
  }
  const ours = await workOf(own);
  const conflicts: Conflict[] = [];
  for (const other of others) {
    for (const theirs of await workOf(other)) {
      for (const { id, tip, changed } of ours) {
        const isShared = (file: string) => changed.has(file) && theirs.changed.has(file);
        if (![...changed].some(isShared)) continue;
        const commits = [tip, theirs.tip];
        const all = await memo(commits.join(), () => conflictingFiles(repo, commits));
        const files = all.filter(isShared);
        if (files.length > 0) conflicts.push({ items: [id, `${other.room}/${theirs.id}`], files });
      }
    }
  }
  return conflicts;
}

function pairsOf(items: string[]): [string, string][] {
  return items.flatMap((first, index) =>
    items.slice(index + 1).map((second): [string, string] => [first, second]),
  );
}

/** A git older than 2.38 fails with another exit code, and the radar then sees nothing. */
export async function conflictingFiles(repo: string, commits: string[]): Promise<string[]> {
  const options = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const { code, stdout } = await tryGit(repo, ['merge-tree', ...options, ...commits]);
  return code === 1 ? stdout.split('\0').slice(1).filter(Boolean) : [];
}
