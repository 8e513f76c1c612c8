// The home's own git repo: history for the record, and a mirror when it has a remote.

import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { DETACHED, git, withGit } from '../base/git.ts';
import { withLock } from '../base/locks.ts';
import type { Home } from '../record/home.ts';
import { locks } from '../state/locks.ts';
import { initState } from '../state/version.ts';
import { fallbackIdentity } from '../workspace/commits.ts';
import { remoteNames } from '../workspace/refs.ts';
import { operationUnderWay } from '../workspace/under-way.ts';

const IGNORED = ['.state/', '.*.tmp', '*.swp', '*~', '.#*', '.DS_Store'];
const PUSH_TIMEOUT_MS = 60_000;

/** Unattended commits must never wait on a hook or a signing key. */
const UNATTENDED = ['core.hooksPath=/dev/null', 'commit.gpgsign=false'];

/** Makes whatever is missing of the home. Says whether it made the repo. */
export async function initHome(home: Home): Promise<boolean> {
  mkdirSync(home.root, { recursive: true });
  initState(home);
  if (hasRepo(home)) return false;
  return withLock(locks.homeRepo(home), async () => {
    if (hasRepo(home)) return false;
    writeIfMissing(join(home.root, '.gitignore'), `${IGNORED.join('\n')}\n`);
    const options = { env: home.env, config: ['init.defaultBranch=main'] };
    await withGit(home.root, (git) => git.init(), options);
    return true;
  });
}

/** Commits whatever has changed. Says whether there was anything. */
export async function commitHome(home: Home): Promise<boolean> {
  await initHome(home);
  const { root, env } = home;
  return withLock(locks.homeRepo(home), async () => {
    // Committing now would conclude it, conflict markers and all.
    const operation = operationUnderWay(join(root, '.git'));
    if (operation) refuse(`${operation} is under way in ${root}. Finish or abort it.`);
    await git(root, ['add', '--all'], { env, ...DETACHED });
    const staged = await stagedFiles(home);
    if (staged.length === 0) return false;
    const config = [...UNATTENDED, ...(await fallbackIdentity(root, env))];
    await git(root, ['commit', '--quiet', '-m', subject(staged)], { env, config, ...DETACHED });
    return true;
  });
}

/** Pushes to the home's remote, if it has one. It never forces and never pulls. */
export async function mirrorHome(home: Home): Promise<void> {
  const remotes = await remoteNames(home.root, home.env);
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  const options = { env: home.env, config: UNATTENDED, timeoutMs: PUSH_TIMEOUT_MS };
  if (remote) await withGit(home.root, (git) => git.push(remote, 'HEAD'), options);
}

async function stagedFiles({ root, env }: Home): Promise<string[]> {
  // Otherwise `status` takes the index's lock, which a kill would leave behind.
  const options = { env: { ...env, GIT_OPTIONAL_LOCKS: '0' } };
  const { files } = await withGit(root, (git) => git.status(['--no-renames']), options);
  return files.filter(({ index }) => index !== ' ' && index !== '?').map(({ path }) => path);
}

function hasRepo(home: Home): boolean {
  return existsSync(join(home.root, '.git'));
}

function writeIfMissing(path: string, text: string): void {
  if (!existsSync(path)) writeFileSync(path, text);
}

function subject(changedFiles: string[]): string {
  const inRooms = changedFiles.filter((path) => path.includes('/'));
  const rooms = new Set(inRooms.map((path) => path.split('/')[0]));
  return `Update ${[...rooms].slice(0, 5).join(', ') || 'the home'}`;
}
