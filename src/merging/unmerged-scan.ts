// Only git knows which done items have unmerged work, so the answer is kept for the snapshot.
import { existsSync } from 'node:fs';
import { jsonHash } from '../base/hash.ts';
import { reposOf } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import type { Activity } from '../room/activity.ts';
import type { Room } from '../room/room.ts';
import { statusOf } from '../room/status.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { unmergedFile } from '../state/files/workspace.ts';
import { branchTips } from '../workspace/refs.ts';

/** While no branch and no done item changes, this costs one git call for each repo. */
export async function scanForUnmerged(home: Home, room: Room): Promise<Activity['unmerged']> {
  const done = room.items
    .filter(({ state }) => state === 'done')
    .map(({ id, merged }) => ({ id, merged }));
  if (room.brief.closed || done.length === 0) return undefined;
  const repos = reposOf(home, room).filter((repo) => existsSync(repo));
  if (repos.length === 0) return undefined;
  const tips = await Promise.all(repos.map(async (repo) => [...(await branchTips(repo))]));
  const seen = jsonHash([tips, done]);
  const file = unmergedFile(home, room.name);
  const last = file.read();
  if (last?.seen === seen) return last.items;
  const { doneButUnmerged } = await import('./whereabouts.ts');
  const ids = new Set(await doneButUnmerged(home, room));
  const items = done.filter(({ id }) => ids.has(id));
  try {
    file.write({ seen, items });
  } catch {
    // The answer is right all the same, as in a sandbox where the state folder is read-only.
  }
  return items;
}

/** The view with a fresh scan. A repo that git cannot read leaves it with the last one. */
export async function withUnmergedWork(home: Home, view: RoomView): Promise<RoomView> {
  const unmerged = await scanForUnmerged(home, view.room).catch(() => view.activity.unmerged);
  if (!unmerged?.length && !view.activity.unmerged?.length) return view;
  const fresh = { ...view, activity: { ...view.activity, unmerged } };
  return { ...fresh, remedy: undefined, ...statusOf(fresh) };
}
