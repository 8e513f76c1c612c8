// Where bundles are kept, and whether the last one still matches the source.
// Every command runs this first, so it loads and reads as little as it can.
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(import.meta.url), '../../..');

/** An installed package changes only by reinstalling, which rewrites package.json. */
export const isInstalled = root.includes(`${sep}node_modules${sep}`);

/** @returns {string[]} The package's own folder, then the user's cache for read-only installs. */
export function stores() {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return [join(root, '.bundle'), join(cache, 'rooms', root.replace(/\W+/g, '-').slice(-200))];
}

/**
 * @param {string[]} inputs Paths relative to the package.
 * @returns {string} Text that changes when any of them does.
 */
export function fingerprint(inputs) {
  const changeTimes = inputs.map(
    (input) => statSync(root + sep + input, { throwIfNoEntry: false })?.ctimeMs,
  );
  return `${root} ${changeTimes.join()}`;
}

/** @returns {string | undefined} The entry file of an up-to-date bundle. */
export function currentEntry() {
  for (const store of stores()) {
    try {
      const stamp = JSON.parse(readFileSync(join(store, 'current.json'), 'utf8'));
      const entry = join(store, stamp.entry);
      if (stamp.fingerprint === fingerprint(stamp.inputs) && statSync(entry)) return entry;
    } catch {
      // Nothing usable here, so a bundle will be made.
    }
  }
  return undefined;
}
