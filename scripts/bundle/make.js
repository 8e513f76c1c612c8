import {
  accessSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { waitForLock } from 'fs-native-extensions';
import { compile } from './compile.js';
import { currentBundle, fingerprint, isInstalled, root, stores } from './store.cjs';

/** A command that has just found the earlier bundle must still be able to read it. */
const BUNDLES_KEPT = 2;

/** @returns {Promise<string>} The folder of a bundle that matches the source. */
export async function makeBundle() {
  const store = writableStore();
  const lock = openSync(join(store, 'lock'), 'a');
  try {
    await waitForLock(lock);
    return currentBundle() ?? (await bundleInto(store));
  } finally {
    closeSync(lock);
  }
}

function writableStore() {
  for (const store of stores()) {
    try {
      mkdirSync(store, { recursive: true });
      accessSync(store, constants.W_OK);
      return store;
    } catch {
      // Try the next place.
    }
  }
  throw new Error(`neither ${stores().join(' nor ')} is writable`);
}

/** @param {string} store */
async function bundleInto(store) {
  const name = `b${Date.now()}`;
  const [sources] = await Promise.all([
    compile(root, join(store, name, 'full.js'), 'full'),
    compile(root, join(store, name, 'quick.js'), 'quick'),
  ]);
  const recipe = readdirSync(join(root, 'scripts/bundle')).map((file) => `scripts/bundle/${file}`);
  const inputs = [
    'package.json',
    ...(isInstalled ? [] : ['package-lock.json', ...recipe, ...sources]),
  ];
  const stamp = { bundle: name, inputs, fingerprint: fingerprint(inputs) };
  writeFileSync(join(store, 'next.json'), JSON.stringify(stamp));
  renameSync(join(store, 'next.json'), join(store, 'current.json'));

  const bundles = readdirSync(store).filter((entry) => /^b\d+$/.test(entry));
  for (const old of bundles.sort().slice(0, -BUNDLES_KEPT)) {
    rmSync(join(store, old), { recursive: true, force: true });
  }
  return join(store, stamp.bundle);
}
