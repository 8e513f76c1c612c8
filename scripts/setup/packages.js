import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../bundle/store.cjs';
import { runOrExit } from './run.js';

/** @param {string} path */
function readJson(path) {
  try {
    return JSON.parse(readFileSync(join(root, path), 'utf8'));
  } catch {
    return undefined;
  }
}

/**
 * Installs the npm packages unless the locked versions are already there.
 * @param {{ dev: boolean }} options `dev` adds what only the tests need, about 800 MB.
 * @returns {void}
 */
export function ensurePackages({ dev }) {
  const manifest = readJson('package.json');
  const locked = readJson('package-lock.json').packages;
  const wanted = Object.keys({ ...manifest.dependencies, ...(dev && manifest.devDependencies) });
  const isCurrent = wanted.every((name) => {
    const folder = `node_modules/${name}`;
    return readJson(`${folder}/package.json`)?.version === locked[folder]?.version;
  });
  if (isCurrent) return;

  console.error('Installing npm packages…');
  // Ink declares Node 22 and runs on 20, so its engine warnings would only alarm.
  const quiet = ['--loglevel=error', '--no-audit', '--no-fund'];
  runOrExit('npm', ['ci', dev ? '--include=dev' : '--omit=dev', ...quiet]);
}
