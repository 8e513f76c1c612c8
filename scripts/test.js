// `npm test [test files]`: installs what is missing, then runs every check and test.
import { prepareForTests } from './setup/for-tests.js';
import { runOrExit } from './setup/run.js';

const files = process.argv.slice(2);

await prepareForTests();
runOrExit(process.execPath, ['scripts/check.js']);
runOrExit(process.execPath, ['scripts/bundle.js']);
if (files.length === 0) {
  runOrExit(process.execPath, ['scripts/compile-tests.js']);
  process.env.ROOMS_TESTS_COMPILED = '1';
}
runOrExit('ava', files);
