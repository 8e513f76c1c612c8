// `npm start [command]`: installs what is missing, then runs rooms where the user stands.
import { leaveNpm } from './setup/leave-npm.js';
import { ensurePackages } from './setup/packages.js';
import { ensurePrograms } from './setup/programs.js';

ensurePackages({ dev: false });
if (!(await ensurePrograms(['tmux']))) process.exit(1);

process.chdir(process.env.INIT_CWD ?? '.');
leaveNpm(process.env);
await import('../bin/rooms.js');
