// Fails when a file imports from its own layer's neighbours or from a layer above it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** From the bottom up. Folders on one row do not import each other. */
const LAYERS = [
  ['tmux'],
  ['src/base'],
  ['src/record'],
  ['src/room'],
  ['src/messages', 'src/sessions', 'src/workspace', 'src/team'],
  ['src/snapshot'],
  ['src/actions'],
  ['src/remote'],
  ['src/sweep'],
  ['tui', 'web', 'plugin'],
  ['demo'],
  ['bin'],
];

const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?'(\.[^']+)'/g;

/** @param {string} path */
function placeOf(path) {
  for (const [height, folders] of LAYERS.entries()) {
    const folder = folders.find((name) => path.startsWith(`${name}/`));
    if (folder) return { folder, height };
  }
  return undefined;
}

/** @param {string} file */
function faultsIn(file) {
  const from = placeOf(file);
  if (!from) return [`${file} is in no layer: add its folder to scripts/check-imports.js`];
  return [...readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)].flatMap(([, specifier = '']) => {
    const target = join(dirname(file), specifier);
    const to = placeOf(target);
    const isAllowed = to && (to.folder === from.folder || to.height < from.height);
    return isAllowed ? [] : [`${file} may not import ${target}`];
  });
}

const faults = ['tmux', 'src', 'tui', 'web', 'plugin', 'demo', 'bin']
  .filter((folder) => existsSync(folder))
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  )
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap(faultsIn);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
