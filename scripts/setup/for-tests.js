import { ensurePackages } from './packages.js';
import { ensurePrograms } from './programs.js';

/** @returns {Promise<void>} Exits when something is missing that it may not install. */
export async function prepareForTests() {
  ensurePackages({ dev: true });
  // Claude Code's sandbox needs these on Linux, and nothing on macOS.
  const sandbox = process.platform === 'linux' ? ['bwrap', 'socat'] : [];
  const programs = ['tmux', 'chromium', 'nats-server', 'sshd', 'gh', ...sandbox];
  if (!(await ensurePrograms(programs))) process.exit(1);
}
