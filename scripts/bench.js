// `npm run bench [part…]`: installs what is missing, then measures.
import { prepareForTests } from './setup/for-tests.js';
import { runOrExit } from './setup/run.js';

await prepareForTests();
runOrExit('tsx', ['test/bench/run.ts', ...process.argv.slice(2)]);
