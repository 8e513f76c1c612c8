// Finds where Python would import the main checkout's code in place of a worktree's.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listFolder } from '../base/files.ts';

/** What `pip install -e` and its like leave among the installed packages. */
const EDITABLE = /\.pth$|\.egg-link$|^__editable__.*finder\.py$/;
/** A finder maps each package's name to its folder. The folder above is the one to import from. */
const MAPPING = /^MAPPING\b.*/m;

export function isVirtualenv(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg'));
}

/** The folders that the Python installed under `prefix` imports from, outside its own packages. */
export function editableFolders(prefix: string): string[] {
  return inside(join(prefix, 'lib'))
    .filter((folder) => /\/python[\d.]*t?$/.test(folder))
    .flatMap((folder) => ['site', 'dist'].flatMap((kind) => inside(`${folder}/${kind}-packages`)))
    .filter((file) => EDITABLE.test(file.slice(dirname(file).length + 1)))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
    .flatMap((file) => foldersNamedIn(readFileSync(file, 'utf8')));
}

/** Every installation that `python` could mean with these folders on the PATH. */
export function pythonPrefixes(path: string[], user: string): string[] {
  const prefixes = path.flatMap((folder) =>
    folder.endsWith('/shims') ? inside(join(folder, '../versions')) : dirname(folder),
  );
  return [...new Set([...prefixes, join(user, '.local')])];
}

function foldersNamedIn(text: string): string[] {
  const mapped = MAPPING.exec(text)?.[0].matchAll(/['"](\/[^'"]+)['"]/g);
  if (mapped) return [...mapped].map(([, folder = '']) => dirname(folder));
  return text.split(/\r?\n/).filter((line) => line.startsWith('/'));
}

/** Folders on the PATH may belong to anyone, and one that cannot be read holds nothing for us. */
function inside(folder: string): string[] {
  try {
    return listFolder(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
