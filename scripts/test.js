// `npm test [test files]`: installs what is missing, then runs the checks and the tests.
// `npm run test:quick` and `npm run test:long` run the tests that are listed here.
import { prepareForTests } from './setup/for-tests.js';
import { runOrExit } from './setup/run.js';

/** The record and its rules. None of them starts an agent, a browser or a broker. */
const QUICK = [
  '{base,cards,items,messages,record,team}/*',
  'rooms/{hand-typed,rooms,samples,status,who-may}',
  'bin/parse',
  'docs',
];

/** Scenarios with many live agents. `npm test` leaves them out, to stay within 15 minutes. */
const LONG = [
  'e2e/{ten-jobs,do,feature-room,lead,seats,team,two-programs}',
  'e2e/{claude-setup,launch,sandbox,session-state,delivery-storm,mcp-claude}',
  'e2e/{dashboard,phone,demo,install,remote-worker,remote-codex}',
  'soak/soak',
  'trial/trial',
];

/** @param {string} name */
const compiled = (name) => `.tests/${name}.test.js`;

/**
 * @param {string[]} args
 * @returns {string[]} AVA's patterns for a set of tests, or none when files are named.
 */
function patternsFor([first]) {
  if (first === '--quick') return QUICK.map(compiled);
  if (first === '--long') return LONG.map(compiled);
  return first ? [] : [compiled('**/*'), ...LONG.map((name) => `!${compiled(name)}`)];
}

const args = process.argv.slice(2);
const patterns = patternsFor(args);

await prepareForTests();
runOrExit(process.execPath, ['scripts/check.js']);
runOrExit(process.execPath, ['scripts/bundle.js']);
if (patterns.length > 0) {
  runOrExit(process.execPath, ['scripts/compile-tests.js']);
  process.env.ROOMS_TESTS_COMPILED = '1';
}
runOrExit('ava', patterns.length > 0 ? patterns : args);
