// Compiles every test at once. Loading TypeScript afresh in each test's process was a fifth of the
// suite's time.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from './bundle/store.cjs';

const OUTPUT = join(root, '.tests');

/** @type {import('esbuild').Plugin} Files are found from where the source is. */
const originalAddresses = {
  name: 'original-addresses',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const address = JSON.stringify(pathToFileURL(path));
      const contents = readFileSync(path, 'utf8').replace(/(?<!')import\.meta\.url/g, address);
      return { contents, loader: 'ts' };
    });
    // The scripts are JavaScript already, and find the package from their own place.
    bundler.onResolve({ filter: /^\.\.\/.*scripts\/.*\.c?js$/ }, ({ path, resolveDir }) => ({
      path: pathToFileURL(join(resolveDir, path)).href,
      external: true,
    }));
  },
};

rmSync(OUTPUT, { recursive: true, force: true });
await build({
  entryPoints: readdirSync(join(root, 'test'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.test.ts'))
    .map((file) => join(root, 'test', file)),
  outdir: OUTPUT,
  outbase: join(root, 'test'),
  chunkNames: 'chunks/[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  sourcemap: true,
  sourcesContent: false,
  plugins: [originalAddresses],
  logLevel: 'error',
});
