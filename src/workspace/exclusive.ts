// One heavy command at a time, first come first served.

import { spawn } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, RoomsError, refuse } from '../base/errors.ts';
import { listFolder } from '../base/files.ts';
import { isLocked, tryLock, withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { shorten } from '../base/text.ts';
import { ticketsFolder } from '../state/files/workspace.ts';
import { locks } from '../state/locks.ts';
import { STOP_SIGNALS } from './interrupt.ts';

const POLL_MS = 100;

type Caller = { paths: Paths; env: NodeJS.ProcessEnv; cwd: string; show(line: string): void };

/** Waits its turn, runs the command on this terminal, and gives its exit code. */
export async function runExclusively(caller: Caller, command: readonly string[]): Promise<number> {
  // A command that holds the turn may call this again, and would wait for itself.
  if (caller.env.ROOMS_EXCLUSIVE) return runInForeground(caller, command);
  const folder = ticketsFolder(caller.paths);
  const withQueueLock = <Result>(work: () => Result) =>
    withLock(locks.exclusive(caller.paths), work);

  const { ticket, release } = await withQueueLock(() => {
    const ticket = join(folder, String(Math.max(0, ...liveTickets(folder)) + 1));
    const release = tryLock(ticket) ?? refuse(`${ticket} is in use. Try again.`);
    writeFileSync(`${ticket}.txt`, shorten(command.join(' '), 80));
    return { ticket, release };
  });
  try {
    for (let announced = ''; ; await sleep(POLL_MS)) {
      const running = await withQueueLock(() => {
        const first = join(folder, String(Math.min(...liveTickets(folder))));
        return first === ticket ? undefined : readFileSync(`${first}.txt`, 'utf8');
      });
      if (running === undefined) return await runInForeground(caller, command);
      if (running !== announced) caller.show(`Waiting for: ${running}`);
      announced = running;
    }
  } finally {
    release();
  }
}

/** A ticket is live while its holder keeps it locked, so a killed command leaves the queue. */
function liveTickets(folder: string): number[] {
  const tickets = listFolder(folder).filter((name) => /^\d+$/.test(name));
  const live = tickets.filter((name) => isLocked(join(folder, name)));
  for (const name of tickets.filter((ticket) => !live.includes(ticket))) {
    for (const file of [`${name}.txt`, name]) rmSync(join(folder, file), { force: true });
  }
  return live.map(Number);
}

function runInForeground(
  { env, cwd }: Caller,
  [program = '', ...args]: readonly string[],
): Promise<number> {
  const child = spawn(program, args, {
    cwd,
    env: { ...env, ROOMS_EXCLUSIVE: '1' },
    stdio: 'inherit',
  });
  const forward = (signal: NodeJS.Signals) => child.kill(signal);
  for (const name of STOP_SIGNALS) process.on(name, forward);
  return new Promise<number>((resolve, reject) => {
    child.on('exit', (code, signal) =>
      resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)),
    );
    child.on('error', (error) => {
      const cause = errorCode(error) === 'ENOENT' ? 'was not found' : 'cannot be run';
      reject(new RoomsError(`${program} ${cause}. For a shell line, use: sh -c '…'`));
    });
  }).finally(() => {
    for (const name of STOP_SIGNALS) process.off(name, forward);
  });
}
