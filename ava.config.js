/** These start first, in this order, so that no core is left idle behind a long file at the end. */
const LONGEST = [
  '/e2e/ten-jobs.',
  '/soak/soak.',
  '/merging/model.',
  '/e2e/',
  '/github/',
  '/machines/',
  '/web/browser/',
  '/tui/',
  '/merging/',
  '/setup/',
  '/state/',
];

/** @param {string} file */
function rank(file) {
  const name = file.slice(import.meta.dirname.length);
  const place = LONGEST.findIndex((part) => name.includes(part));
  return place < 0 ? LONGEST.length : place;
}

/** A test's process is too short-lived to repay V8's optimiser and its helper threads. */
const THRIFTY = ['--no-opt', '--single-threaded-gc'];

// `npm test` compiles the whole suite first. A file that is run by name is compiled as it loads.
const source = process.env.ROOMS_TESTS_COMPILED
  ? { files: ['.tests/**/*.test.js'], nodeArguments: THRIFTY }
  : { files: ['test/**/*.test.ts'], extensions: { ts: 'module' }, nodeArguments: ['--import=tsx'] };

export default {
  ...source,
  /** @type {(a: string, b: string) => number} */
  sortTestFiles: (a, b) => rank(a) - rank(b) || a.localeCompare(b),
  // node-pty and process signals need real processes.
  workerThreads: false,
  concurrency: 3,
  timeout: '3m',
};
