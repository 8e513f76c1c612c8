import { ensurePackages } from './packages.js';
import { ensurePrograms } from './programs.js';

/** @returns {Promise<void>} Exits when something is missing that it may not install. */
export async function prepareForTests() {
  ensurePackages({ dev: true });
  if (!(await ensurePrograms(['tmux', 'chromium', 'nats-server', 'sshd']))) process.exit(1);
}
