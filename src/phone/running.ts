// Whether a page is being served for this home, and how to start one in the background or stop it.

import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { refuse } from '../base/errors.ts';
import { withFile } from '../base/files.ts';
import { roomsCommand } from '../base/install.ts';
import { isLocked, withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { watchTree } from '../base/watch-tree.ts';
import { type Home, locationsOf } from '../record/home.ts';
import { withoutIdentity } from '../sessions/environment.ts';
import { pageLogPath, pageServerFile, type RunningPage } from '../state/files/phone.ts';
import { locks } from '../state/locks.ts';
import type { Binding } from './address.ts';

export type { RunningPage };

const PATIENCE_MS = 30_000;

/** A server holds a lock for as long as it runs, so one that was killed never counts. */
export function runningPages(paths: Paths): RunningPage[] {
  return pageServerFile
    .all(paths)
    .flatMap((file) => file.read() ?? [])
    .filter((page) => isLocked(lockOf(paths, page)));
}

/** The page on which cards can be answered. */
export function runningPage(paths: Paths): RunningPage | undefined {
  return runningPages(paths).find(({ readOnly }) => !readOnly);
}

/** Counts this process as a running page while `serve` lasts, and calls `stop` when asked to. */
export function whileRegistered(
  paths: Paths,
  page: RunningPage,
  { serve, stop }: { serve(): Promise<void>; stop(): void },
): Promise<void> {
  const file = pageServerFile(paths, nameOf(page));
  file.write(page);
  const check = () => file.read()?.mustStop && stop();
  const stopWatching = watchTree(dirname(file.path), () => false, check);
  return withLock(lockOf(paths, page), serve).finally(stopWatching);
}

/** Asks through its file, since a process id from a container means another process out here. */
export async function askToStop(paths: Paths, page: RunningPage): Promise<void> {
  pageServerFile(paths, nameOf(page)).write({ ...page, mustStop: true });
  const deadline = Date.now() + PATIENCE_MS;
  while (runningPages(paths).some(({ pid }) => pid === page.pid)) {
    if (Date.now() > deadline)
      refuse(`The page on port ${page.port} has not stopped. End process ${page.pid} yourself.`);
    await sleep(50);
  }
}

/** Starts `rooms serve`, detached, and waits until it listens. */
export async function startPage(home: Home, port: number): Promise<RunningPage> {
  const log = pageLogPath(home, 'serve');
  const [program, ...args] = roomsCommand('serve', '--port', String(port));
  const env = { ...withoutIdentity(home.env), ...locationsOf(home) };
  mkdirSync(dirname(log), { recursive: true });
  const child = withFile(log, 'w', 0o600, (errors) =>
    spawn(program, args, { env, cwd: '/', detached: true, stdio: ['ignore', 'ignore', errors] }),
  );
  child.on('error', () => {}).unref();

  const deadline = Date.now() + PATIENCE_MS;
  while (child.exitCode === null && Date.now() < deadline) {
    const page = runningPages(home).find(({ pid }) => pid === child.pid);
    if (page) return page;
    await sleep(50);
  }
  child.kill();
  const complaint = readFileSync(log, 'utf8').trim().split('\n').at(-1)?.replace('rooms: ', '');
  return refuse(complaint || 'The page did not start. Run `rooms serve` to see why.');
}

function lockOf(paths: Paths, binding: Binding): string {
  return locks.page(paths, nameOf(binding));
}

function nameOf({ host, port }: Binding): string {
  return `${host.replace(/\W/g, '-')}-${port}`;
}
