#!/usr/bin/env node
// The launcher: runs the bundle, and makes it first when it is missing or out of date.
if (!process.getBuiltinModule) {
  console.error(`rooms: Node ${process.version} is too old. Install Node 20.19 or later.`);
  process.exit(1);
}

// An `import` would start the slower ES loader on every module that it names.
const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
/** @type {typeof import('../scripts/bundle/store.cjs')} */
const { currentBundle } = require('../scripts/bundle/store.cjs');
/** @type {typeof import('../scripts/bundle/run.cjs')} */
const { runBundle } = require('../scripts/bundle/run.cjs');

async function freshBundle() {
  try {
    const { makeBundle } = await import('../scripts/bundle/make.js');
    return await makeBundle();
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    console.error(`rooms: cannot prepare itself: ${cause}. Run npm install in its folder.`);
    process.exit(1);
  }
}

runBundle(currentBundle() ?? (await freshBundle()), (url) => import(url));
