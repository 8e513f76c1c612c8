// `npm test [test files]`: installs what is missing, then runs every check and test.
import { ensurePackages } from './setup/packages.js';
import { ensurePrograms } from './setup/programs.js';
import { runOrExit } from './setup/run.js';

ensurePackages({ dev: true });
if (!(await ensurePrograms(['tmux', 'chromium', 'nats-server', 'sshd']))) process.exit(1);

runOrExit(process.execPath, ['scripts/check.js']);
runOrExit(process.execPath, ['scripts/bundle.js']);
runOrExit('ava', process.argv.slice(2));
