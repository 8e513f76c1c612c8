// Fails when an import goes against the layers, or closes a cycle between files or folders.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** From the bottom up. Folders on one row do not import each other. */
const LAYERS = [
  ['tmux'],
  ['src/base'],
  ['src/record'],
  ['src/state'],
  ['src/room'],
  ['src/agents'],
  ['src/messages', 'src/workspace', 'src/team'],
  ['src/sessions'],
  ['src/snapshot'],
  ['src/describe'],
  ['src/change'],
  ['src/project'],
  ['src/remote', 'src/seats'],
  ['src/github'],
  ['src/launch'],
  ['src/merging'],
  ['src/items', 'src/cards'],
  ['src/edits'],
  ['src/phone', 'src/setup'],
  ['src/actions'],
  ['src/hooks'],
  ['src/sweep'],
  ['tui', 'web', 'plugin'],
  ['demo'],
  ['bin'],
];

const TOP_FOLDERS = new Set(LAYERS.flat().map((folder) => folder.split('/')[0]));

/** Matches `import()` and `import type` too. */
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*'(\.[^']+)'/g;

/** @typedef {{ file: string, target: string }} Import */

const files = readdirSync('.')
  .filter((folder) => TOP_FOLDERS.has(folder))
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  )
  .filter((file) => /\.tsx?$/.test(file));

/** @type {Import[]} */
const imports = files.flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)].map(([, specifier = '']) => ({
    file,
    target: join(dirname(file), specifier),
  })),
);

/** @param {string} path */
function layerOf(path) {
  for (const [height, folders] of LAYERS.entries()) {
    const folder = folders.find((name) => path.startsWith(`${name}/`));
    if (folder) return { folder, height };
  }
  return undefined;
}

/** @param {Import} edge */
function followsLayers({ file, target }) {
  const [from, to] = [layerOf(file), layerOf(target)];
  return !from || (to && (to.folder === from.folder || to.height < from.height));
}

/**
 * The files or folders in which the two ends part ways: `a/b/x.ts` and `a/c.ts` give `a/b` and
 * `a/c.ts`. Every cycle, between files or between folders, is a cycle among such siblings.
 * @param {Import} edge
 */
function siblingsOf({ file, target }) {
  const [from, to] = [file.split('/'), target.split('/')];
  const depth = from.findIndex((part, index) => part !== to[index]) + 1;
  return { from: from.slice(0, depth).join('/'), to: to.slice(0, depth).join('/') };
}

/** @param {Import[]} edges */
function findCycles(edges) {
  /** @type {Map<string, Map<string, Import>>} */
  const graph = new Map();
  for (const edge of edges) {
    const { from, to } = siblingsOf(edge);
    graph.set(from, (graph.get(from) ?? new Map()).set(to, edge));
  }

  /** @type {Import[][]} */
  const cycles = [];
  const finished = new Set();
  /** @type {(node: string, path: string[], trail: Import[]) => void} */
  const visit = (node, path, trail) => {
    if (path.includes(node)) cycles.push(trail.slice(path.indexOf(node)));
    if (path.includes(node) || finished.has(node)) return;
    for (const [next, edge] of graph.get(node) ?? []) {
      visit(next, [...path, node], [...trail, edge]);
    }
    finished.add(node);
  };
  for (const node of graph.keys()) visit(node, [], []);
  return cycles;
}

const faults = [
  ...files
    .filter((file) => !layerOf(file))
    .map((file) => `${file} is in no layer: add its folder to scripts/check-imports.js`),
  ...imports
    .filter((edge) => !followsLayers(edge))
    .map(({ file, target }) => `${file} may not import ${target}`),
  ...findCycles(imports.filter(followsLayers)).map((cycle) =>
    ['A cycle:', ...cycle.map(({ file, target }) => `${file} imports ${target}`)].join('\n  '),
  ),
];

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
