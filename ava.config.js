export default {
  files: ['test/**/*.test.ts'],
  extensions: { ts: 'module' },
  nodeArguments: ['--import=tsx'],
  // node-pty and process signals need real processes.
  workerThreads: false,
  concurrency: 3,
  timeout: '3m',
};
