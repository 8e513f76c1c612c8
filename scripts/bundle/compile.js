import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import {
  INK_PATCHES,
  LAZY_INK_PACKAGES,
  LAZY_PACKAGES,
  LOCK_PATCHES,
  MEOW_PATCHES,
  NOT_IN_QUICK,
} from './patches.js';
import { leaveOut, loadAtFirstCall, patchFiles } from './plugins.js';

const PLUGINS = {
  full: [
    patchFiles([...LOCK_PATCHES, ...MEOW_PATCHES, ...INK_PATCHES]),
    loadAtFirstCall([...LAZY_PACKAGES, ...LAZY_INK_PACKAGES]),
  ],
  quick: [
    patchFiles([...LOCK_PATCHES, ...MEOW_PATCHES]),
    loadAtFirstCall(LAZY_PACKAGES),
    leaveOut(NOT_IN_QUICK),
  ],
};

/**
 * Makes the whole product into one function, which the launcher calls. A module inside it is
 * set up only when it is first imported, so a command pays for little but its own code.
 * @param {string} root
 * @param {string} outfile
 * @param {'full' | 'quick'} flavour `quick` leaves out the dashboard, the page, the demo and the MCP server.
 * @returns {Promise<string[]>} The package's own files that went in.
 */
export async function compile(root, outfile, flavour) {
  const { metafile, outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['bin/main.ts'],
    write: false,
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 160,
    // Node's own modules then load through `require`, which skips the slower ES loader.
    supported: { 'dynamic-import': false },
    // esbuild ignores a tsconfig under node_modules, where an installed copy lives.
    jsx: 'automatic',
    define: {
      'process.env.NODE_ENV': '"production"',
      'import.meta.url': JSON.stringify(pathToFileURL(`${root}/src/base/install.ts`)),
    },
    banner: { js: '(function (require, launcher) {"use strict";' },
    footer: { js: '})' },
    external: ['*.node'],
    plugins: PLUGINS[flavour],
    metafile: true,
    logLevel: 'silent',
  });
  mkdirSync(dirname(outfile), { recursive: true });
  writeFileSync(outfile, asAscii(outputFiles[0]?.text ?? ''), { flush: true });
  return Object.keys(metafile.inputs).filter((path) => !/node_modules|^\w+:/.test(path));
}

/** @param {string} code esbuild escapes strings, but leaves regular expressions as they are. */
function asAscii(code) {
  return code.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
