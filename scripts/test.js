// `npm test [test files]`: installs what is missing, then runs every check and test.
// `npm run test:quick` runs the checks and the tests that are listed here.
import { prepareForTests } from './setup/for-tests.js';
import { runOrExit } from './setup/run.js';

/** The record and its rules. None of them starts an agent, a browser or a broker. */
const QUICK = [
  '{base,cards,items,messages,record,team}/*',
  'rooms/{hand-typed,rooms,samples,status,who-may}',
  'bin/parse',
  'docs',
];

const isQuick = process.argv[2] === '--quick';
const named = process.argv.slice(isQuick ? 3 : 2);

await prepareForTests();
runOrExit(process.execPath, ['scripts/check.js']);
runOrExit(process.execPath, ['scripts/bundle.js']);
if (named.length === 0) {
  runOrExit(process.execPath, ['scripts/compile-tests.js']);
  process.env.ROOMS_TESTS_COMPILED = '1';
}
const quick = isQuick ? QUICK.map((name) => `.tests/${name}.test.js`) : [];
runOrExit('ava', named.length > 0 ? named : quick);
