import { lstatSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { launcherPath } from '../base/install.ts';
import type { Home } from '../record/home.ts';

export type Link = {
  link: string;
  isOnPath: boolean;
  /** Where the link pointed before, if that was another program. */
  replaced?: string;
};

/** Links `rooms` into ~/.local/bin. It replaces a link, but never a file. */
export function linkLauncher({ user, env }: Home): Link {
  const folder = join(user, '.local', 'bin');
  const link = join(folder, 'rooms');
  const existing = lstatSync(link, { throwIfNoEntry: false });
  if (existing && !existing.isSymbolicLink()) {
    refuse(`${link} is a file of its own. Move it away, then run this again.`);
  }
  const isOurs = realPath(link) === realPath(launcherPath);
  const replaced = existing && !isOurs ? readlinkSync(link) : undefined;
  if (!isOurs) {
    mkdirSync(folder, { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(launcherPath, link);
  }
  const onPath = (env.PATH ?? '').split(delimiter).map(realPath);
  return { link, isOnPath: onPath.includes(realPath(folder)), replaced };
}
