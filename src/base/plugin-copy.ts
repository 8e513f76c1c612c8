// Agents, their settings and the service outlive an upgrade of Node and a move of the install. So
// they name a copy of the plugin's few files, at a path that never changes. Beside it is a note of
// where the launcher and Node are, which plugin/bin/rooms reads.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from './errors.ts';
import { ifExists, listFolder, writeAtomically } from './files.ts';
import { installedVersion, installRoot, launcherPath } from './install.ts';
import type { Paths } from './paths.ts';

/** Who has a copy, besides each program that `rooms connect` has set up, by its name. */
export const SESSIONS = 'sessions';
export const SERVICE = 'service';

type InstallNote = { launcher: string; node: string; version: string };

const copiesFolder = ({ user }: Paths) => join(user, '.local/share/claude-rooms');
const noteIn = (root: string) => join(root, 'install');

/** Stands for `installRoot` in a path to one of the plugin's files. */
export function copyRoot(paths: Paths, holder: string): string {
  return join(copiesFolder(paths), holder);
}

/** Like `roomsCommand`, for a command that is stored. */
export function lastingCommand(root: string, ...args: string[]): [string, ...string[]] {
  return ['/bin/sh', join(root, 'plugin/bin/rooms'), ...args];
}

/** Makes the copy, or brings it up to date with this install. */
export function keepCopy(paths: Paths, holder: string): void {
  const root = copyRoot(paths, holder);
  const source = join(installRoot, 'plugin');
  for (const file of readdirSync(source, { recursive: true, encoding: 'utf8' })) {
    const stats = statSync(join(source, file));
    if (!stats.isFile() || file.endsWith('.ts')) continue;
    writeIfChanged(
      join(root, 'plugin', file),
      readFileSync(join(source, file), 'utf8'),
      stats.mode,
    );
  }
  writeIfChanged(noteIn(root), `${launcherPath}\n${process.execPath}\n${installedVersion()}\n`);
}

/** The root for a session's hooks. A user whose home is read-only gets the install itself. */
export function rootForSessions(paths: Paths): string {
  try {
    keepCopy(paths, SESSIONS);
    return copyRoot(paths, SESSIONS);
  } catch (error) {
    if (!isReadOnly(error)) throw error;
    return installRoot;
  }
}

export function removeCopy(paths: Paths, holder: string): void {
  rmSync(copyRoot(paths, holder), { recursive: true, force: true });
}

function copyHolders(paths: Paths): string[] {
  return listFolder(copiesFolder(paths)).filter((holder) => !holder.startsWith('.'));
}

/** Points at this install each copy whose own install or Node has gone, or that it has outdated. */
export function repairCopies(paths: Paths): void {
  try {
    for (const holder of copyHolders(paths)) {
      const note = readNote(copyRoot(paths, holder));
      const isOutdated = note.launcher === launcherPath && note.version !== installedVersion();
      if (isOutdated || !isUsable(note)) keepCopy(paths, holder);
    }
  } catch {
    // A sandbox or a full disk must not stop this command, and the next one tries again.
  }
}

/** Whether this process has outlived its install, and the sessions' copy knows of a newer one. */
export function isSuperseded(paths: Paths): boolean {
  return !existsSync(launcherPath) && isUsable(readNote(copyRoot(paths, SESSIONS)));
}

function readNote(root: string): InstallNote {
  const text = ifExists(() => readFileSync(noteIn(root), 'utf8')) ?? '';
  const [launcher = '', node = '', version = ''] = text.split('\n');
  return { launcher, node, version };
}

function isUsable({ launcher, node }: InstallNote): boolean {
  return existsSync(launcher) && existsSync(node);
}

function writeIfChanged(path: string, text: string, mode?: number): void {
  if (ifExists(() => readFileSync(path, 'utf8')) === text) return;
  writeAtomically(path, text, { durable: false, mode });
}

function isReadOnly(error: unknown): boolean {
  return ['EACCES', 'EPERM', 'EROFS'].includes(errorCode(error) ?? '');
}
