// The home's own git repo: history for the record, and a mirror when it has a remote.

import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { git, TO_ITS_END, tryGit } from '../base/git.ts';
import { withLock } from '../base/locks.ts';
import type { Home } from '../record/home.ts';
import { locks } from '../state/locks.ts';
import { initState } from '../state/version.ts';

const IGNORED = ['.state/', '.*.tmp', '*.swp', '*~', '.#*', '.DS_Store'];
const UNFINISHED = [
  'MERGE_HEAD',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'rebase-merge',
  'rebase-apply',
];
const PUSH_TIMEOUT_MS = 60_000;

/** Unattended commits must never wait on a hook or a signing key. */
const UNATTENDED = ['-c', 'core.hooksPath=/dev/null', '-c', 'commit.gpgsign=false'];
const STAND_IN_IDENTITY = ['-c', 'user.name=rooms', '-c', 'user.email=rooms@localhost'];

/** Makes whatever is missing of the home. Says whether it made the repo. */
export async function initHome(home: Home): Promise<boolean> {
  mkdirSync(home.root, { recursive: true });
  initState(home);
  if (hasRepo(home)) return false;
  return withLock(locks.homeRepo(home), async () => {
    if (hasRepo(home)) return false;
    writeIfMissing(join(home.root, '.gitignore'), `${IGNORED.join('\n')}\n`);
    await git(home.root, ['-c', 'init.defaultBranch=main', 'init', '--quiet'], { env: home.env });
    return true;
  });
}

/** Commits whatever has changed. Says whether there was anything. */
export async function commitHome(home: Home): Promise<boolean> {
  await initHome(home);
  const options = { env: home.env, ...TO_ITS_END };
  return withLock(locks.homeRepo(home), async () => {
    // Committing now would conclude it, conflict markers and all.
    if (UNFINISHED.some((name) => existsSync(join(home.root, '.git', name)))) {
      refuse(`A git merge or rebase is under way in ${home.root}. Finish or abort it.`);
    }
    await git(home.root, ['add', '--all'], options);
    const changed = await git(home.root, ['diff', '--cached', '--name-only', '-z'], options);
    if (changed === '') return false;
    const hasIdentity = (await tryGit(home.root, ['var', 'GIT_COMMITTER_IDENT'], options)).ok;
    const settings = [...UNATTENDED, ...(hasIdentity ? [] : STAND_IN_IDENTITY)];
    await git(home.root, [...settings, 'commit', '--quiet', '-m', subject(changed)], options);
    return true;
  });
}

/** Pushes to the home's remote, if it has one. It never forces and never pulls. */
export async function mirrorHome(home: Home): Promise<void> {
  const options = { env: home.env, timeoutMs: PUSH_TIMEOUT_MS };
  const remotes = (await git(home.root, ['remote'], options)).split('\n');
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  if (remote) await git(home.root, [...UNATTENDED, 'push', '--quiet', remote, 'HEAD'], options);
}

function hasRepo(home: Home): boolean {
  return existsSync(join(home.root, '.git'));
}

function writeIfMissing(path: string, text: string): void {
  if (!existsSync(path)) writeFileSync(path, text);
}

function subject(changedFiles: string): string {
  const inRooms = changedFiles.split('\0').filter((path) => path.includes('/'));
  const rooms = new Set(inRooms.map((path) => path.split('/')[0]));
  return `Update ${[...rooms].slice(0, 5).join(', ') || 'the home'}`;
}
