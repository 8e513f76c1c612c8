// What happens to the machine under the agents: its Node is upgraded, or its state folder deleted.
import { spawnSync } from 'node:child_process';
import { copyFileSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withLock } from '../../src/base/locks.ts';
import { listeners } from '../../src/messages/cursor.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { locks } from '../../src/state/locks.ts';
import type { Sandbox } from '../support/sandbox.ts';
import type { World } from './world.ts';

const linkIn = ({ root }: Sandbox) => join(root, 'node/current');

/** As Homebrew has it: a folder for the version, and a link to that on PATH. */
export function installNode(box: Sandbox): void {
  const folder = dirname(box.folder('node/1/bin'));
  copyFileSync(process.execPath, join(folder, 'bin/node'));
  symlinkSync(join(process.execPath, '../../lib'), join(folder, 'lib'));
  symlinkSync(folder, linkIn(box));
  box.node = join(linkIn(box), 'bin/node');
  box.env.PATH = `${dirname(box.node)}:${box.env.PATH}`;
}

/** Every running process is left with the path of a Node that has gone. */
export function upgradeNode({ box }: World): string {
  const old = realpathSync(linkIn(box));
  const next = old.replace(/\d+$/, (version) => String(Number(version) + 1));
  renameSync(old, next);
  rmSync(linkIn(box));
  symlinkSync(next, linkIn(box));
  return old;
}

/** It waits for each room's lock, since that lock and a change's journal go with the folder. */
export async function deleteState(world: World, rooms = [...world.repos.keys()]): Promise<string> {
  const { home, journal, repos } = world;
  const [first, ...rest] = rooms;
  if (first) return withLock(locks.room(home, first), () => deleteState(world, rest));
  for (const room of repos.keys()) {
    for (const member of listeners(home, room)) {
      const ids = new Mailbox(home, room, member).unread().map(({ id }) => id);
      if (ids.length > 0) journal.add({ is: 'unread', room, member, ids });
    }
  }
  // Like `git clean`, it goes on past a folder that another process has just written to.
  spawnSync('rm', ['-rf', home.state]);
  return home.state;
}
