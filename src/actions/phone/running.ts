// Whether a page is being served for this home, and how to start one in the background.
import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { refuse } from '../../base/errors.ts';
import { listFolder, readState, withFile, writeState } from '../../base/files.ts';
import { roomsCommand } from '../../base/install.ts';
import { isLocked, withLock } from '../../base/locks.ts';
import { lockFile, type Paths } from '../../base/paths.ts';
import type { Home } from '../../record/home.ts';
import { withoutIdentity } from '../../sessions/environment.ts';
import type { Binding } from './address.ts';

export type RunningPage = Binding & { pid: number; readOnly: boolean };

const START_PATIENCE_MS = 30_000;

/** A server holds a lock for as long as it runs, so one that was killed never counts. */
export function runningPages(paths: Paths): RunningPage[] {
  return listFolder(serversFolder(paths))
    .flatMap((name) => readState<RunningPage>(join(serversFolder(paths), name)) ?? [])
    .filter((page) => isLocked(lockOf(paths, page)));
}

/** The page on which cards can be answered. */
export function runningPage(paths: Paths): RunningPage | undefined {
  return runningPages(paths).find(({ readOnly }) => !readOnly);
}

/** Counts this process as a running page while `serve` lasts. */
export function whileRegistered(
  paths: Paths,
  page: RunningPage,
  serve: () => Promise<void>,
): Promise<void> {
  writeState(join(serversFolder(paths), `${nameOf(page)}.json`), page, { durable: false });
  return withLock(lockOf(paths, page), serve);
}

/** Starts `rooms serve`, detached, and waits until it listens. */
export async function startPage(home: Home, port: number): Promise<RunningPage> {
  const log = join(home.state, 'page', 'serve.log');
  const [program, ...args] = roomsCommand('serve', '--port', String(port));
  const env = { ...withoutIdentity(home.env), ...locationsOf(home) };
  mkdirSync(dirname(log), { recursive: true });
  const child = withFile(log, 'w', 0o600, (errors) =>
    spawn(program, args, { env, cwd: '/', detached: true, stdio: ['ignore', 'ignore', errors] }),
  );
  child.on('error', () => {}).unref();

  const deadline = Date.now() + START_PATIENCE_MS;
  while (child.exitCode === null && Date.now() < deadline) {
    const page = runningPages(home).find(({ pid }) => pid === child.pid);
    if (page) return page;
    await sleep(50);
  }
  child.kill();
  const complaint = readFileSync(log, 'utf8').trim().split('\n').at(-1)?.replace('rooms: ', '');
  return refuse(complaint || 'The page did not start. Run `rooms serve` to see why.');
}

/** This home's locations, made absolute for a process that starts in another folder. */
export function locationsOf(home: Home): NodeJS.ProcessEnv {
  return {
    CLAUDE_ROOMS_HOME: home.root,
    CLAUDE_ROOMS_STATE: home.state,
    CLAUDE_ROOMS_CONFIG: home.configFile,
    CLAUDE_ROOMS_BACKEND: home.backendModule,
  };
}

function serversFolder(paths: Paths): string {
  return join(paths.state, 'page', 'servers');
}

function lockOf(paths: Paths, binding: Binding): string {
  return lockFile(paths, 'page', nameOf(binding));
}

function nameOf({ host, port }: Binding): string {
  return `${host.replace(/\W/g, '-')}-${port}`;
}
