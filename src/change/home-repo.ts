// The home's own git repo: history for the record, and a mirror when it has a remote.

import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { DETACHED, git, withGit } from '../base/git.ts';
import { withLock } from '../base/locks.ts';
import type { Home } from '../record/home.ts';
import { locks } from '../state/locks.ts';
import { initState } from '../state/version.ts';
import { fallbackIdentity } from '../workspace/commits.ts';
import { remoteNames } from '../workspace/refs.ts';
import { operationUnderWay } from '../workspace/under-way.ts';

const IGNORED = ['.state/', '.*.tmp', '*.swp', '*~', '.#*', '.DS_Store'];
/** Committed whatever the user's global ignore says. Other files may be ignored as secrets. */
const RECORD_TEXT = /\.(md|jsonl)$|\/team\.yaml$/;
const HIDDEN = /(^|\/)(\.|node_modules\/)/;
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
    const records = (await globallyIgnored(home)).filter((file) => RECORD_TEXT.test(file));
    if (records.length > 0) {
      const add = [
        '--literal-pathspecs',
        'add',
        '--force',
        '--pathspec-from-file=-',
        '--pathspec-file-nul',
      ];
      await git(root, add, { env, input: records.join('\0'), ...DETACHED });
    }
    const staged = await stagedFiles(home);
    if (staged.length === 0) return false;
    const config = [...UNATTENDED, ...(await fallbackIdentity(root, env))];
    await git(root, ['commit', '--quiet', '-m', subject(staged)], { env, config, ...DETACHED });
    return true;
  });
}

/** What the home's commits do not hold, though its own .gitignore does not say so. */
export async function leftOutOfHome(home: Home): Promise<{ ignored: string[]; linked: string[] }> {
  const { root, env } = home;
  const list = async (...flags: string[]) =>
    (await git(root, ['ls-files', '--stage', '-z', ...flags], { env })).split('\0');
  const unwanted = new Set(
    await list('--cached', '--ignored', '--exclude-per-directory=.gitignore'),
  );
  const entries = (await list()).filter((entry) => !unwanted.has(entry));
  // Git stores a symlink or a nested repo as a pointer, without the files behind it.
  const linked = entries.flatMap((entry) => {
    const [, mode, path = ''] = /^(120000|160000) .*?\t(.*)/s.exec(entry) ?? [];
    if (!mode || HIDDEN.test(path)) return [];
    const isInHome = realPath(join(root, path)).startsWith(`${realPath(root)}/`);
    return mode === '120000' && isInHome ? [] : path;
  });
  const ignored = (await globallyIgnored(home)).filter((file) => !RECORD_TEXT.test(file));
  return { ignored, linked };
}

/** What would be gone for good if a room's folder were removed just after a commit. */
export async function notInHistory(home: Home, room: string): Promise<string[]> {
  const list = async (...flags: string[]) =>
    (await git(home.root, ['ls-files', '-z', ...flags, '--', room], { env: home.env })).split('\0');
  const untracked = await list('--others', ...IGNORED.map((pattern) => `--exclude=${pattern}`));
  const repos = (await list('--stage')).flatMap(
    (entry) => /^160000 .*?\t(.*)/s.exec(entry)?.[1] ?? [],
  );
  return [...untracked.filter(Boolean), ...repos];
}

/** The files that the user's global ignore alone keeps out, apart from editors' and tools' own. */
async function globallyIgnored({ root, env }: Home): Promise<string[]> {
  const list = async (config?: string[]) => {
    const args = ['ls-files', '--others', '--exclude-standard', '-z'];
    return (await git(root, args, { env, config })).split('\0');
  };
  const untracked = await list(['core.excludesFile=/dev/null']);
  const wanted = untracked.filter((file) => file !== '' && !HIDDEN.test(file));
  if (wanted.length === 0) return [];
  // The rest were written since `git add`, and go into the next commit.
  const notIgnored = new Set(await list());
  return wanted.filter((file) => !notIgnored.has(file));
}

/** Pushes to the home's remote, if it has one. It never forces and never pulls. */
export async function mirrorHome(home: Home): Promise<void> {
  const remotes = await remoteNames(home.root, home.env);
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  const options = { env: home.env, config: UNATTENDED, timeoutMs: PUSH_TIMEOUT_MS };
  if (remote) await withGit(home.root, (git) => git.push(remote, 'HEAD'), options);
}

async function stagedFiles({ root, env }: Home): Promise<string[]> {
  // Unlike `status`, this does not look at the files of every room again.
  const flags = ['--cached', '--name-only', '--no-renames', '-z'];
  const names = await withGit(root, (git) => git.diff(flags), { env });
  return names.split('\0').filter(Boolean);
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
