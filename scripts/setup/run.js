import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { root } from '../bundle/store.cjs';

/**
 * Runs a program in the package's folder, and exits with its status when it fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
export function runOrExit(program, args) {
  const PATH = join(root, 'node_modules', '.bin') + delimiter + process.env.PATH;
  const result = spawnSync(program, args, {
    cwd: root,
    stdio: ['inherit', 'inherit', 'inherit'],
    env: { ...process.env, PATH },
  });
  if (result.error) console.error(`Cannot run ${program}: ${result.error.message}`);
  if (result.status !== 0) process.exit(result.status ?? 1);
}
