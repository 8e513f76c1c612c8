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

/** In a process of its own, so that a dashboard does not carry the bundler around all day. */
function freshBundle() {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const script = require.resolve('../scripts/bundle.js');
  const { status, stdout } = spawnSync(process.execPath, [script], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (status !== 0) process.exit(1);
  return stdout.trimEnd();
}

runBundle(currentBundle() ?? freshBundle(), (url) => import(url));
