// Watches a folder with chokidar, which is loaded at the first call.
import type { Stats } from 'node:fs';
import { relative } from 'node:path';
import { TreeStamp } from './tree-stamp.ts';

const REREAD_MS = 30_000;
/** Every so many looks report even with no change, so that a read that failed is tried again. */
const LOOKS_PER_REPORT = 20;
/** Used once the watcher has failed, for example because the system is out of watches. */
const REREAD_AFTER_ERROR_MS = 2000;

/**
 * Reports changed paths, relative to `root`, until the result is called. A watcher misses what
 * happens before it is ready, and can drop events later. So the path `''`, which means that
 * anything may have changed, is reported when it is ready, and then whenever a look at the files'
 * times finds a change.
 * @param shouldEnter Given a folder's path as parts, whether to watch inside it.
 */
export function watchTree(
  root: string,
  shouldEnter: (parts: string[]) => boolean,
  onChange: (path: string) => void,
  rereadMs: number = REREAD_MS,
): () => void {
  const stamp = new TreeStamp(root, shouldEnter);
  let timer = setInterval(look, rereadMs);
  let looks = 0;
  let isStopped = false;
  let hasFailed = false;

  function reportAll(): void {
    stamp.take();
    onChange('');
  }

  function look(): void {
    if (++looks % LOOKS_PER_REPORT === 0 || stamp.isStale()) reportAll();
  }

  function ignored(path: string, stats?: Stats): boolean {
    if (!stats?.isDirectory()) return false;
    const folder = relative(root, path);
    return folder !== '' && !shouldEnter(folder.split('/'));
  }

  function rereadOften(): void {
    if (hasFailed || isStopped) return;
    hasFailed = true;
    clearInterval(timer);
    timer = setInterval(look, REREAD_AFTER_ERROR_MS);
  }

  const watcher = import('chokidar').then(({ watch }) => {
    if (isStopped) return undefined;
    return watch(root, { ignored, ignoreInitial: true, atomic: false })
      .on('all', (_event, path) => onChange(relative(root, path)))
      .on('ready', reportAll)
      .on('error', rereadOften);
  });

  return () => {
    isStopped = true;
    clearInterval(timer);
    void watcher.then((started) => started?.close());
  };
}
