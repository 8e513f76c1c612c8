// The owner's checkout of what a land card would land. Each commit gets its own, so none is ever
// moved or reset while they use it.
import { basename } from 'node:path';
import { withLock } from '../base/locks.ts';
import { locks } from '../state/locks.ts';
import { checkoutsOf } from './checkouts.ts';
import { interruptibly } from './interrupt.ts';
import { landCheckoutName, type RoomRepo, type Workspace, worktreePath } from './layout.ts';
import { isSetUp, setUp } from './set-up.ts';
import { ensureWorktree } from './worktree.ts';

/** Makes it and sets it up, unless that is done. */
export function readyLandCheckout(workspace: Workspace, commit: string): Promise<string> {
  const name = landCheckoutName(commit);
  const prepare = async () => {
    const { path } = await ensureWorktree(workspace, name, ['--detach', commit]);
    if (await isSetUp(path)) return path;
    await interruptibly((signal) => setUp(workspace, path, { role: 'owner', signal }));
    return path;
  };
  const lock = locks.landCheckout(workspace.paths, workspace.room, name);
  return withLock(lock, prepare, Number.POSITIVE_INFINITY);
}

/** The names of those that a room has in this repo. */
export async function landCheckoutsOf(roomRepo: RoomRepo): Promise<string[]> {
  const start = basename(worktreePath(roomRepo, landCheckoutName('')));
  return (await checkoutsOf(roomRepo.repo))
    .map(({ path }) => basename(path))
    .filter((folder) => folder.startsWith(start))
    .map((folder) => landCheckoutName(folder.slice(start.length)));
}
