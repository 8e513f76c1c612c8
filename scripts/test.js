// `npm test [test files]`: installs what is missing, then runs every check and test.
import { prepareForTests } from './setup/for-tests.js';
import { runOrExit } from './setup/run.js';

await prepareForTests();
runOrExit(process.execPath, ['scripts/check.js']);
runOrExit(process.execPath, ['scripts/bundle.js']);
runOrExit('ava', process.argv.slice(2));
