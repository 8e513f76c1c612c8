// The version of the state folder's layout. A folder without a version file is version 1.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, refuse } from '../base/errors.ts';
import { ifExists, listFolder } from '../base/files.ts';
import type { Paths } from '../base/paths.ts';
import { whereaboutsFile } from './files/conversations.ts';
import { gitignoreFile, noticesFile, versionFile } from './files/home.ts';
import { recordIndexFile, replyFile } from './files/records.ts';
import { surveyFile } from './files/remote.ts';

const STATE_VERSION = 2;

/** Makes the state folder, if it is missing. */
export function initState(paths: Paths): void {
  if (!gitignoreFile(paths).exists()) gitignoreFile(paths).write('*\n');
  upgradeState(paths);
}

/** Brings an older folder up to date, and refuses a newer one. It usually reads one small file. */
export function upgradeState(paths: Paths): void {
  if (!existsSync(paths.state)) return;
  const file = versionFile(paths);
  // A damaged version file is left for `rooms doctor` to name.
  const version = file.exists() ? Number(file.read() ?? STATE_VERSION) : 1;
  if (version > STATE_VERSION) {
    refuse(
      `${paths.state} was written by a newer rooms (state version ${version}, and this one knows ${STATE_VERSION}). Upgrade rooms.`,
    );
  }
  if (version === STATE_VERSION) return;
  try {
    migrateToVersion2(paths);
    file.write(`${STATE_VERSION}\n`, { durable: true });
  } catch (error) {
    // Version 1 reads correctly as it is, so a read-only or sandboxed caller can go on.
    if (!['EACCES', 'EPERM', 'EROFS'].includes(errorCode(error) ?? '')) throw error;
  }
}

/** Version 1 wrote `{}` for "nothing", and kept a second cache beside each room's index. */
function migrateToVersion2(paths: Paths): void {
  const isEmpty = ({ path }: { path: string }) =>
    ifExists(() => readFileSync(path, 'utf8')) === '{}\n';
  for (const kind of [noticesFile, whereaboutsFile, surveyFile]) {
    for (const file of kind.all(paths)) if (isEmpty(file)) file.remove();
  }
  // This one still says that its request has been carried out.
  for (const file of replyFile.all(paths).filter(isEmpty)) file.write({ done: true });

  for (const room of recordIndexFile.list(paths)) {
    const folder = dirname(recordIndexFile(paths, room).path);
    const reports = listFolder(folder).filter((name) => name.endsWith('.json'));
    for (const name of reports) rmSync(join(folder, name), { force: true });
  }
}
