import { build } from 'esbuild';
import { fasterInk } from './faster-ink.js';
import { root } from './store.js';

/** CommonJS dependencies expect `require`, which an ES module lacks. */
const REQUIRE_SHIM =
  "import { createRequire as makeRequire } from 'node:module';" +
  'const require = makeRequire(import.meta.url);';

/** @type {import('esbuild').Plugin} Ink imports this package only for debugging. */
const withoutDevtools = {
  name: 'without-devtools',
  setup(bundler) {
    const namespace = 'stub';
    bundler.onResolve({ filter: /^react-devtools-core$/ }, ({ path }) => ({ path, namespace }));
    bundler.onLoad({ filter: /./, namespace }, () => ({ contents: 'export default {}' }));
  },
};

/**
 * @param {string} outdir
 * @returns {Promise<string[]>} The package's own files that went in.
 */
export async function compile(outdir) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['bin/main.ts'],
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    // esbuild ignores a tsconfig under node_modules, where an installed copy lives.
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"', BUNDLED_FROM: JSON.stringify(root) },
    banner: { js: REQUIRE_SHIM },
    plugins: [withoutDevtools, fasterInk],
    metafile: true,
    logLevel: 'silent',
  });
  return Object.keys(metafile.inputs).filter((path) => !/node_modules|^stub:/.test(path));
}
