// The esbuild plugins that apply the rules in patches.js. Each fails on a rule that it never uses.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';

/** @typedef {import('esbuild').Plugin} Plugin */

/**
 * @typedef {object} Patch
 * @property {string} file Its path under node_modules.
 * @property {string} find
 * @property {(path: string) => string} replace Gets the file's whole path.
 */

/**
 * @param {Patch[]} patches
 * @returns {Plugin}
 */
export function patchFiles(patches) {
  return {
    name: 'patch-files',
    setup(bundler) {
      for (const { file, find, replace } of patches) {
        const markUsed = mustBeUsed(bundler, file);
        bundler.onLoad({ filter: new RegExp(`/node_modules/${file}$`) }, ({ path }) => {
          markUsed();
          const source = readFileSync(path, 'utf8');
          if (!source.includes(find)) throw outdated(`${file} no longer contains "${find}"`);
          return { contents: source.replaceAll(find, () => replace(path)) };
        });
      }
    },
  };
}

/**
 * @param {string[]} packages They must export nothing but functions.
 * @returns {Plugin}
 */
export function loadAtFirstCall(packages) {
  const namespace = 'lazy';
  return {
    name: 'load-at-first-call',
    setup(bundler) {
      for (const name of packages) {
        const markUsed = mustBeUsed(bundler, name);
        bundler.onResolve({ filter: new RegExp(`^${name}$`) }, async (request) => {
          // The call to `resolve` below comes back through here.
          if (request.pluginData === namespace) return undefined;
          markUsed();
          const { kind, resolveDir } = request;
          const found = await bundler.resolve(name, { kind, resolveDir, pluginData: namespace });
          return { path: found.path, errors: found.errors, namespace };
        });
      }
      bundler.onLoad({ filter: /./, namespace }, async ({ path }) => {
        const exported = Object.entries(await import(pathToFileURL(path).href));
        const wrappers = exported.map(([name, value]) => {
          if (typeof value !== 'function') throw outdated(`${name} in ${path} is not a function`);
          return `const _${name} = (...args) => load().${name}(...args);
            export { _${name} as ${name} };`;
        });
        const loader = `let loaded; const load = () => loaded ??= require(${JSON.stringify(path)});`;
        return { contents: [loader, ...wrappers].join('\n'), resolveDir: dirname(path) };
      });
    },
  };
}

/**
 * @param {RegExp[]} filters
 * @returns {Plugin}
 */
export function leaveOut(filters) {
  return {
    name: 'leave-out',
    setup(bundler) {
      for (const filter of filters) {
        const markUsed = mustBeUsed(bundler, String(filter));
        bundler.onResolve({ filter }, ({ path, kind }) => {
          // A source file that is imported statically is needed, and only the bundle can load it.
          if (path.startsWith('.') && kind !== 'dynamic-import') return undefined;
          markUsed();
          return { path, external: true };
        });
      }
    },
  };
}

/**
 * @param {string} cause
 * @returns {Error}
 */
export function outdated(cause) {
  return new Error(`${cause}. Update or remove its rule in scripts/bundle/patches.js`);
}

/**
 * Fails the build unless the function that it returns is called.
 * @param {import('esbuild').PluginBuild} bundler
 * @param {string} rule
 */
function mustBeUsed(bundler, rule) {
  let isUsed = false;
  bundler.onEnd(({ errors }) => {
    if (!isUsed && errors.length === 0) throw outdated(`Nothing imports ${rule}`);
  });
  return () => {
    isUsed = true;
  };
}
