// Every change that the bundle makes to a dependency. One that no longer applies fails the build.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { outdated } from './plugins.js';
import { root } from './store.cjs';

/** @typedef {import('./plugins.js').Patch} Patch */

/** @param {string} file */
const ours = (file) => JSON.stringify(join(root, file));

/** @type {Patch[]} */
export const LOCK_PATCHES = [
  // The package looks for its addon beside its own file, which a bundle does not have.
  {
    file: 'fs-native-extensions/binding.js',
    find: "require.addon = require('require-addon')\n\nmodule.exports = require.addon('.', __filename)",
    replace: (path) => `module.exports = require(${JSON.stringify(addonLoadedBy(path))})`,
  },
];

/** @type {Patch[]} */
export const MEOW_PATCHES = [
  // On loading, meow sets up a checker of package.json that we never call. It slows every command.
  {
    file: 'meow/build/dependencies.js',
    find: 'var normalizeExports = requireNormalize();',
    replace: () => 'var normalizeExports = (...args) => requireNormalize()(...args);',
  },
];

/** @type {Patch[]} */
export const INK_PATCHES = [
  // A CommonJS bundle cannot hold a top-level await, and these two files have one.
  {
    file: 'ink/build/reconciler.js',
    find: "process.env['DEV'] === 'true'",
    replace: () => 'false',
  },
  {
    file: 'yoga-layout/dist/src/index.js',
    find: 'await loadYoga()',
    replace: loadYogaSynchronously,
  },
  // Shortcuts for the three places where Ink spends most of a frame. The screen stays the same.
  {
    file: 'ink/build/renderer.js',
    find: "import Output from './output.js';",
    replace: () => `import InkOutput from './output.js';
      import { withCompositor } from ${ours('tui/ink/compositor.ts')};
      const Output = withCompositor(InkOutput);`,
  },
  {
    file: 'ink/build/sanitize-ansi.js',
    find: 'export default sanitizeAnsi;',
    replace: () => `import { isSimpleRow } from ${ours('tui/ink/simple-row.ts')};
      export default (text) => (isSimpleRow(text) ? text : sanitizeAnsi(text));`,
  },
  {
    file: 'widest-line/index.js',
    find: "import stringWidth from 'string-width';",
    replace: () => `import { ansiWidth as stringWidth } from ${ours('tui/text/ansi.ts')};`,
  },
];

/** It loads at its first call, since only an error's "did you mean" needs it. */
export const LAZY_PACKAGES = ['fastest-levenshtein'];

/**
 * These load at their first call too, which the usual first frame never makes. Between them they build
 * a segmenter and a pattern of every emoji, which takes about 100 ms.
 */
export const LAZY_INK_PACKAGES = [
  'string-width',
  'wrap-ansi',
  'cli-truncate',
  '@alcalzone/ansi-tokenize',
];

/**
 * The quick bundle leaves these out. Only the commands that run.cjs gives the full bundle load the
 * front ends. The packages are seldom needed, and load well enough from node_modules.
 */
export const NOT_IN_QUICK = [
  /^(\.\.\/)+tui\//,
  /^(\.\.\/)+web\//,
  /^(\.\.\/)+demo\//,
  /^(\.\.\/)+plugin\/mcp\//,
  /^yaml$/,
  /^@nats-io\//,
];

/** @param {string} path */
function loadYogaSynchronously(path) {
  const loader = join(dirname(path), '../binaries/yoga-wasm-base64-esm.js');
  const source = readFileSync(loader, 'utf8');
  const [, wasm] = /base64,([\w+/=]{1000,})/.exec(source) ?? [];
  if (!wasm || !source.includes('instantiateWasm')) throw outdated(`${loader} has changed`);
  return `(() => {
    const engine = {
      instantiateWasm(imports, receive) {
        const code = new WebAssembly.Module(Buffer.from('${wasm}', 'base64'));
        receive(new WebAssembly.Instance(code, imports));
      },
    };
    loadYoga(engine);
    return engine;
  })()`;
}

/** @param {string} path */
function addonLoadedBy(path) {
  const require = createRequire(path);
  const binding = require(path);
  const addon = Object.keys(require.cache).find(
    (file) => file.endsWith('.node') && require.cache[file]?.exports === binding,
  );
  if (!addon) throw outdated(`${path} loads no addon`);
  return addon;
}
