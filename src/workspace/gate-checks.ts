// What can make a gate's exit code mean nothing: a full disk, or files that it rewrote.
import { lstatSync, readFileSync, readlinkSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { ifExists } from '../base/files.ts';
import { git } from '../base/git.ts';
import { sha256 } from '../base/hash.ts';
import { filesInStatus } from './checkouts.ts';
import { diffNames, revParse } from './refs.ts';

const FULL_BYTES = 2 ** 20;
/** A command that ran out of space often deletes what it wrote, so some is free again. */
const NEARLY_FULL_BYTES = 2 ** 31;
const OUT_OF_SPACE = /No space left on device|Disk quota exceeded/i;

/** Refuses when a full disk explains a script's failure, so that no item is blamed for it. */
export function refuseFullDisk(folders: string[], output: string, failure: string): void {
  const least = OUT_OF_SPACE.test(output) ? NEARLY_FULL_BYTES : FULL_BYTES;
  const full = folders.find((folder) => {
    const disk = ifExists(() => statfsSync(folder));
    // Some network file systems report no size at all.
    return disk && disk.blocks > 0 && disk.bavail * disk.bsize < least;
  });
  if (full) refuse(`${failure}, but the disk of ${full} is full. Free some space and try again.`);
}

/** Notes what the tracked files hold. The result names those that have changed since. */
export async function watchTrackedFiles(worktree: string): Promise<() => Promise<string[]>> {
  const before = await trackedState(worktree);
  return async () => {
    const after = await trackedState(worktree);
    const committed =
      after.head === before.head ? [] : await diffNames(worktree, [before.head, after.head]);
    const edited = [...before.edits.keys(), ...after.edits.keys()].filter(
      (file) => before.edits.get(file) !== after.edits.get(file),
    );
    return [...new Set([...committed, ...edited])].sort();
  };
}

async function trackedState(worktree: string) {
  const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no'];
  const [head, output] = await Promise.all([
    revParse(worktree, 'HEAD'),
    git(worktree, ['--no-optional-locks', ...status]),
  ]);
  const files = filesInStatus(output);
  return { head, edits: new Map(files.map((file) => [file, digestOf(join(worktree, file))])) };
}

/** By content, since a formatter may save a file that it did not change. */
function digestOf(path: string): string {
  const entry = ifExists(() => lstatSync(path));
  if (entry?.isSymbolicLink()) return readlinkSync(path);
  return entry?.isFile() ? sha256(readFileSync(path)) : 'not a file';
}
