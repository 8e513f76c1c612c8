// `npm run trial`: installs what is missing, then has a real model build a feature.
import { ensurePackages } from './setup/packages.js';
import { ensurePrograms } from './setup/programs.js';

ensurePackages({ dev: true });
if (!(await ensurePrograms(['tmux']))) process.exit(1);

// In this process, so that Ctrl+C waits for the agents to be stopped.
(await import('tsx/esm/api')).register();
await import('../test/trial/main.ts');
