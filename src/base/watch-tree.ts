// One `fs.watch` per folder. Node's recursive watch misses atomic renames on Linux.
import { type FSWatcher, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from './files.ts';

/** How often everything is reported as changed while some folder cannot be watched. */
const FALLBACK_POLL_MS = 2000;

/**
 * Reports changed paths, relative to `root`, until the result is called.
 * @param shouldEnter Given a folder's path as parts, whether to watch inside it.
 */
export function watchTree(
  root: string,
  shouldEnter: (parts: string[]) => boolean,
  onChange: (path: string) => void,
): () => void {
  const watchers = new Map<string, FSWatcher>();
  let poll: NodeJS.Timeout | undefined;

  function enter(folder: string) {
    try {
      const watcher = watch(join(root, folder), (event, name) => {
        const path = join(folder, name ?? '');
        if (event === 'rename' && name) rewatch(path);
        onChange(path);
      });
      watchers.set(folder, watcher.on('error', pollInstead));
      for (const name of listFolder(join(root, folder))) rewatch(join(folder, name));
    } catch {
      // The root is not there yet, or the system is out of watches.
      if (folder === '' || isFolder(folder)) pollInstead();
    }
  }

  function leave(folder: string) {
    for (const [path, watcher] of watchers) {
      if (folder !== '' && path !== folder && !path.startsWith(`${folder}/`)) continue;
      watcher.close();
      watchers.delete(path);
    }
  }

  function rewatch(path: string) {
    if (!shouldEnter(path.split('/'))) return;
    if (watchers.has(path)) leave(path);
    if (isFolder(path)) enter(path);
  }

  function isFolder(path: string) {
    return statSync(join(root, path), { throwIfNoEntry: false })?.isDirectory();
  }

  function pollInstead() {
    poll ??= setTimeout(() => {
      poll = undefined;
      leave('');
      enter('');
      onChange('');
    }, FALLBACK_POLL_MS);
  }

  enter('');
  return () => {
    clearTimeout(poll);
    leave('');
  };
}
