import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { shorten } from '../../base/text.ts';
import { MINUTE } from '../../base/time.ts';
import type { Home } from '../../record/home.ts';
import type { Notification } from './notification.ts';

const LONGEST_RUN_MS = MINUTE;

/**
 * Runs `notify.command` with the notification on its standard input, and never in its arguments.
 * One that is still running after `patienceMs` is left to finish by itself.
 */
export function sendToCommand(
  home: Home,
  command: string | string[],
  notification: Notification,
  patienceMs: number,
): Promise<void> {
  const [program = '', ...args] = Array.isArray(command) ? command : ['/bin/sh', '-c', command];
  const child = spawn(program, args, {
    env: home.env,
    cwd: home.user,
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  let complaint = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    complaint = (complaint + text).slice(-1000);
  });
  child.stdin.on('error', () => {}).end(`${JSON.stringify(notification)}\n`);
  const limit = setTimeout(() => endGroup(child.pid), LONGEST_RUN_MS).unref();
  child.unref();
  (child.stderr as Socket).unref();

  return new Promise((resolve, reject) => {
    const patience = setTimeout(resolve, patienceMs);
    const finish = (failure?: string) => {
      clearTimeout(patience);
      clearTimeout(limit);
      if (failure) reject(new Error(failure));
      else resolve();
    };
    child.on('error', () => finish(`${program} cannot be run`));
    child.on('close', (code, signal) => {
      finish(code === 0 ? undefined : `it ended with ${code ?? signal} ${shorten(complaint, 120)}`);
    });
  });
}

function endGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
