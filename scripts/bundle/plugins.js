// Small changes to dependencies that let them load from one CommonJS file, and quickly.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** @type {import('esbuild').Plugin} Ink loads its debugging tools with a top-level await. */
export const withoutDevtools = {
  name: 'without-devtools',
  setup(bundler) {
    bundler.onLoad({ filter: /ink\/build\/reconciler\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll("process.env['DEV'] === 'true'", 'false'),
    }));
  },
};

/** @type {import('esbuild').Plugin} Ink's layout engine starts with a top-level await. */
export const synchronousYoga = {
  name: 'synchronous-yoga',
  setup(bundler) {
    bundler.onLoad({ filter: /yoga-layout\/dist\/src\/index\.js$/ }, ({ path }) => {
      const loader = join(dirname(path), '../binaries/yoga-wasm-base64-esm.js');
      const [, wasm] = /base64,([\w+/=]{1000,})/.exec(readFileSync(loader, 'utf8')) ?? [];
      const contents = `
        import load from ${JSON.stringify(loader)};
        import wrapAssembly from './wrapAssembly.js';
        const engine = {
          instantiateWasm(imports, receive) {
            const code = new WebAssembly.Module(Buffer.from('${wasm}', 'base64'));
            receive(new WebAssembly.Instance(code, imports));
          },
        };
        load(engine);
        export default wrapAssembly(engine);
        export * from './generated/YGEnums.js';`;
      return { contents };
    });
  },
};

/** @type {import('esbuild').Plugin} Finds the lock addon now, rather than at every start. */
export const foundLockAddon = {
  name: 'found-lock-addon',
  setup(bundler) {
    bundler.onResolve({ filter: /\.node$/ }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /fs-native-extensions\/binding\.js$/ }, ({ path }) => {
      const require = createRequire(path);
      const binding = require(path);
      const addon = Object.keys(require.cache).find(
        (file) => file.endsWith('.node') && require.cache[file]?.exports === binding,
      );
      return { contents: `module.exports = require(${JSON.stringify(addon)});` };
    });
  },
};

/** @type {import('esbuild').Plugin} Loads these at their first call, which most runs never make. */
export const lazyBuiltins = {
  name: 'lazy-builtins',
  setup(bundler) {
    const namespace = 'lazy';
    const filter = /^node:(child_process|crypto|timers\/promises)$/;
    bundler.onResolve({ filter }, ({ path, importer, kind }) =>
      kind === 'import-statement' && /\.tsx?$/.test(importer) ? { path, namespace } : undefined,
    );
    bundler.onLoad({ filter, namespace }, ({ path }) => {
      const functions = Object.keys(process.getBuiltinModule(path) ?? {}).map(
        (name) =>
          `export function ${name}(...args) { return require('${path}').${name}(...args); }`,
      );
      return { contents: functions.join('\n') };
    });
  },
};
