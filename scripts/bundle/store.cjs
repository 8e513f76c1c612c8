// Where bundles are kept, and whether the last one still matches the source.
// Every command runs this first, so it loads and reads as little as it can.
const { readFileSync, statSync } = require('node:fs');
const { join, resolve, sep } = require('node:path');

const root = resolve(__dirname, '../..');

/** An installed package changes only by reinstalling, which rewrites package.json. */
const isInstalled = root.includes(`${sep}node_modules${sep}`);

/** @returns {string[]} The package's own folder, then the user's cache for read-only installs. */
function stores() {
  const { XDG_CACHE_HOME, HOME } = process.env;
  const cache = XDG_CACHE_HOME || join(HOME || require('node:os').homedir(), '.cache');
  return [join(root, '.bundle'), join(cache, 'rooms', root.replace(/\W+/g, '-').slice(-200))];
}

/**
 * @param {string[]} inputs Paths relative to the package.
 * @returns {string} Text that changes when any of them does.
 */
function fingerprint(inputs) {
  const changeTimes = inputs.map(
    (input) => statSync(root + sep + input, { throwIfNoEntry: false })?.ctimeMs,
  );
  return `${root} ${process.platform} ${process.arch} ${changeTimes.join()}`;
}

/** @returns {string | undefined} The folder of an up-to-date bundle. */
function currentBundle() {
  for (const store of stores()) {
    try {
      const stamp = JSON.parse(readFileSync(join(store, 'current.json'), 'utf8'));
      const bundle = join(store, stamp.bundle);
      if (stamp.fingerprint === fingerprint(stamp.inputs) && statSync(bundle)) return bundle;
    } catch {
      // Nothing usable here, so a bundle will be made.
    }
  }
  return undefined;
}

module.exports = { root, isInstalled, stores, fingerprint, currentBundle };
