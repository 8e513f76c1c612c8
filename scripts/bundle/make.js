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
import { currentEntry, fingerprint, isInstalled, stores } from './store.js';

/** A running dashboard or sweeper may still load chunks from an earlier bundle. */
const BUNDLES_KEPT = 6;

/** @returns {Promise<string>} The entry file of a bundle that matches the source. */
export async function makeBundle() {
  const store = writableStore();
  const lock = openSync(join(store, 'lock'), 'a');
  try {
    await waitForLock(lock);
    return currentEntry() ?? (await bundleInto(store));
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
  const sources = await compile(join(store, name));
  const inputs = isInstalled ? ['package.json'] : ['package.json', 'package-lock.json', ...sources];
  const stamp = { entry: join(name, 'main.mjs'), inputs, fingerprint: fingerprint(inputs) };
  writeFileSync(join(store, 'next.json'), JSON.stringify(stamp));
  renameSync(join(store, 'next.json'), join(store, 'current.json'));

  const bundles = readdirSync(store).filter((entry) => /^b\d+$/.test(entry));
  for (const old of bundles.sort().slice(0, -BUNDLES_KEPT)) {
    rmSync(join(store, old), { recursive: true, force: true });
  }
  return join(store, stamp.entry);
}
