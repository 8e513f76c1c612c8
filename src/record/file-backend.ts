import { type Dirent, readdirSync, readSync, rmSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifExists, withFile, writeAtomically } from '../base/files.ts';
import { watchTree } from '../base/watch-tree.ts';
import type { Listing, StorageBackend } from './backend.ts';
import { FOLDERS, isRoomName } from './layout.ts';

/** Two edits this close together may get the same file time, so a file this new has no stamp. */
const CLOCK_GRAIN_MS = 2000;

/** Records as plain files. Calls are synchronous: for small files that is several times faster. */
export function fileBackend(root: string): StorageBackend {
  let scratch = Buffer.alloc(0);
  return {
    async list(folder) {
      const path = join(root, folder);
      const listing: Listing = { files: [], folders: [] };
      for (const entry of ifExists(() => readdirSync(path, { withFileTypes: true })) ?? []) {
        const target = followed(path, entry);
        // A link that cannot be followed is listed, so that reading it names the cause.
        if (target === 'unreachable' || target?.isFile()) listing.files.push(entry.name);
        else if (target?.isDirectory()) listing.folders.push(entry.name);
      }
      return listing;
    },

    async read(path, limit) {
      if (scratch.length <= limit) scratch = Buffer.allocUnsafe(limit + 1);
      const fill = (file: number) => readSync(file, scratch, 0, limit + 1, 0);
      const length = ifExists(() => withFile(`${root}/${path}`, 'r', undefined, fill));
      return length === undefined ? undefined : Buffer.from(scratch.subarray(0, length));
    },

    async write(path, content) {
      writeAtomically(join(root, path), content);
    },

    async remove(path) {
      rmSync(join(root, path), { force: true });
    },

    stamp(path) {
      const stats = statsOf(`${root}/${path}`);
      if (typeof stats !== 'object' || Date.now() - stats.ctimeMs < CLOCK_GRAIN_MS)
        return undefined;
      return `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    },

    watch: (onChange, isArchived) =>
      watchTree(root, (parts) => holdsRecords(parts) && !isArchived?.(parts[0] ?? ''), onChange),
  };
}

function followed(folder: string, entry: Dirent) {
  return entry.isSymbolicLink() ? statsOf(join(folder, entry.name)) : entry;
}

function statsOf(path: string): Stats | 'unreachable' | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return 'unreachable';
  }
}

function holdsRecords([room = '', folder, ...deeper]: string[]): boolean {
  const isRecordFolder = folder === undefined || Object.hasOwn(FOLDERS, folder);
  return isRoomName(room) && isRecordFolder && deeper.length === 0;
}
