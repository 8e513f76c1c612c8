import { ensurePackages } from './packages.js';
import { ensurePrograms } from './programs.js';

const PROGRAMS = [
  ...['git', 'tmux', 'ps', 'chromium', 'gh'],
  // Other machines.
  ...['nats-server', 'sshd', 'ssh', 'openssl'],
  // The kinds of repo that rooms sets up. pnpm is among the npm packages.
  ...['make', 'python3-venv', 'git-crypt'],
  // Claude Code's sandbox, which needs nothing on macOS.
  ...(process.platform === 'linux' ? ['bwrap', 'socat'] : []),
];

/** @returns {Promise<void>} Exits when something is missing that it may not install. */
export async function prepareForTests() {
  ensurePackages({ dev: true });
  if (!(await ensurePrograms(PROGRAMS))) process.exit(1);
}
