import { readFileSync } from 'node:fs';
import { errorCode } from './errors.ts';
import { ifExists } from './files.ts';

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** tmux now and then fails to collect a program that has exited, which then still takes signals. */
function isZombie(pid: number): boolean {
  const stat = ifExists(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '';
  return stat.startsWith(') Z', stat.lastIndexOf(')'));
}
