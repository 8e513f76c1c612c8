// Runs a bundle, keeping the code that V8 compiled for each command so that the next run skips it.
const { readFileSync, renameSync, writeFileSync } = require('node:fs');
const { Script } = require('node:vm');

/** They need the whole product. Every other command starts sooner on the smaller file. */
const NEED_ALL = ['dashboard', 'demo', 'serve', 'mcp', 'doctor'];

/**
 * @param {string} folder
 * @param {(url: string) => Promise<unknown>} importModule Cached code cannot use `import()` itself.
 * @returns {void}
 */
function runBundle(folder, importModule) {
  const [command = process.stdout.isTTY ? 'dashboard' : 'status', event] = process.argv.slice(2);
  const needsAll = NEED_ALL.includes(command) || process.env.ROOMS_REMOTE;
  const bundle = `${folder}/${needsAll ? 'full' : 'quick'}.js`;
  const key = command === 'hook' ? `hook-${event}` : command;
  const cache = `${bundle}.${process.version}.${key.replace(/\W/g, '').slice(0, 20)}`;
  const cachedData = readIfThere(cache);
  // The bundle is ASCII, and Latin-1 is the quickest way to read that.
  const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    process.once('exit', (code) => code !== 2 && keep(cache, script));
  }
  script.runInThisContext()(require, { bundle: folder, import: importModule });
}

/** @param {string} path */
function readIfThere(path) {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} cache
 * @param {Script} script
 */
function keep(cache, script) {
  try {
    // V8 trusts what it is given, so a half-written cache must never get the real name.
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { flush: true });
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // A read-only folder or a full disk only makes the next start slower.
  }
}

module.exports = { runBundle };
