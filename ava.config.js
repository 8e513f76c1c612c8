// `npm test` compiles the whole suite first. A file that is run by name is compiled as it loads.
const source = process.env.ROOMS_TESTS_COMPILED
  ? { files: ['.tests/**/*.test.js'] }
  : { files: ['test/**/*.test.ts'], extensions: { ts: 'module' }, nodeArguments: ['--import=tsx'] };

export default {
  ...source,
  // node-pty and process signals need real processes.
  workerThreads: false,
  concurrency: 3,
  timeout: '3m',
};
