// What is checked out where, and what is not committed there.
import { existsSync, lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ifExists, realPath } from '../base/files.ts';
import { git } from '../base/git.ts';
import { branchOf, type RoomRepo, worktreePath } from './layout.ts';
import { wasSetUpByRooms } from './ownership.ts';
import { headRef, shortCommit } from './refs.ts';
import { repairMoved } from './repair.ts';

export type Checkout = {
  path: string;
  head?: string;
  /** Absent on a detached HEAD. */
  branch?: string;
  /** Why it is locked, or an empty string for no stated reason. */
  locked?: string;
  /** False once its folder has been deleted behind git's back. */
  exists: boolean;
};

/** Every worktree of a repo, the main checkout first. `hint` is where a moved one may be now. */
export async function checkoutsOf(repo: string, hint?: string): Promise<Checkout[]> {
  const checkouts = await recordedCheckouts(repo);
  const linked = checkouts.slice(1).map(({ path }) => path);
  return (await repairMoved(repo, linked, hint)) ? recordedCheckouts(repo) : checkouts;
}

async function recordedCheckouts(repo: string): Promise<Checkout[]> {
  const blocks = (await git(repo, ['worktree', 'list', '--porcelain'])).split('\n\n');
  return blocks.filter(Boolean).map((block) => {
    const field = (name: string) => new RegExp(`^${name}(?: |$)(.*)`, 'm').exec(block)?.[1];
    const path = field('worktree') ?? repo;
    return {
      path,
      head: field('HEAD'),
      branch: field('branch')?.replace('refs/heads/', ''),
      locked: field('locked'),
      exists: existsSync(join(path, '.git')),
    };
  });
}

/**
 * Found by name or by branch, so it is still found after a move or in the middle of a rebase.
 * The branch alone is not enough: the owner may have checked it out in a worktree of their own.
 */
export function memberCheckout(
  checkouts: Checkout[],
  roomRepo: RoomRepo,
  member: string,
): Checkout | undefined {
  const name = basename(worktreePath(roomRepo, member));
  const suffix = `-${roomRepo.room}-${member.toLowerCase()}`;
  const linked = checkouts.slice(1);
  // The seat `b-t01` of room `a` and the item T01 of room `a-b` would share a folder name.
  const isForeign = (branch = '') =>
    branch.startsWith('rooms/') && !branch.startsWith(branchOf(roomRepo, ''));
  return (
    linked.find(({ path, branch }) => basename(path) === name && !isForeign(branch)) ??
    linked
      .filter(({ branch }) => branch === branchOf(roomRepo, member))
      .find(({ path, exists }) => !exists || path.endsWith(suffix) || wasSetUpByRooms(path))
  );
}

/** Which of these rooms has the linked worktree that a folder is in. */
export async function roomOwningFolder(
  repo: string,
  rooms: string[],
  folder: string,
): Promise<string | undefined> {
  const inside = `${realPath(folder)}/`;
  const linked = hasLinkedWorktrees(repo) ? (await checkoutsOf(repo)).slice(1) : [];
  const checkout = linked.find(({ path }) => inside.startsWith(`${realPath(path)}/`));
  if (!checkout) return undefined;
  const { branch, path } = checkout;
  if (branch?.startsWith('rooms/'))
    return rooms.find((room) => branch.startsWith(branchOf({ repo, room }, '')));
  // In the middle of a rebase there is only the folder's name to go by, and `a-b` beats `a`.
  return rooms
    .toSorted((a, b) => b.length - a.length)
    .find((room) => basename(path).startsWith(basename(worktreePath({ repo, room }, ''))));
}

/** A member's worktree, if it has one in this repo. */
export async function worktreeOf(roomRepo: RoomRepo, member: string): Promise<string | undefined> {
  return (await findCheckout(roomRepo, member))?.path;
}

async function findCheckout(roomRepo: RoomRepo, member: string): Promise<Checkout | undefined> {
  if (!hasLinkedWorktrees(roomRepo.repo)) return undefined;
  const checkouts = await checkoutsOf(roomRepo.repo, worktreePath(roomRepo, member));
  const checkout = memberCheckout(checkouts, roomRepo, member);
  return checkout?.exists ? checkout : undefined;
}

/** A quick check that saves running git. It says yes when the git folder is elsewhere. */
function hasLinkedWorktrees(repo: string): boolean {
  if (existsSync(join(repo, '.git/HEAD'))) return existsSync(join(repo, '.git/worktrees'));
  return existsSync(join(repo, '.git')) || existsSync(join(repo, 'worktrees'));
}

/** Modified, staged and untracked files. Ignored ones do not count, nor do a sandbox's masks. */
export async function uncommittedIn(worktree: string): Promise<string[]> {
  // simple-git's `status` trims names, so it misreads one that starts or ends with a space.
  const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'];
  const output = await git(worktree, ['--no-optional-locks', ...status]);
  const entries = output.split('\0').filter((entry) => entry && !isSandboxMask(worktree, entry));
  return filesInStatus(entries.join('\0'));
}

/**
 * Claude Code's Linux sandbox mounts /dev/null over files that a command must not write, such as
 * `.bashrc`. Outside the sandbox, each mount point shows as an empty read-only file meanwhile.
 */
function isSandboxMask(worktree: string, statusEntry: string): boolean {
  const file = ifExists(() => lstatSync(join(worktree, statusEntry.slice(3))));
  if (!file?.isFile()) return file?.isCharacterDevice() ?? false;
  return statusEntry.startsWith('?? .') && file.size === 0 && (file.mode & 0o222) === 0;
}

/** The names in the output of `git status --porcelain -z --no-renames`. */
export function filesInStatus(output: string): string[] {
  return output.split('\0').flatMap((entry) => entry.slice(3) || []);
}

/** Whether a worktree holds anything, committed or not, that none of these branches has. */
export async function hasOwnWork(worktree: string, branches: string[]): Promise<boolean> {
  const others = branches.map((branch) => `^${headRef(branch)}`);
  const [files, commit] = await Promise.all([
    uncommittedIn(worktree),
    git(worktree, ['rev-list', '--max-count=1', '--ignore-missing', 'HEAD', ...others, '--']),
  ]);
  return files.length > 0 || commit !== '';
}

export type LooseWork = {
  files: string[];
  /** The other branch, or the detached commit, that the worktree has committed to. */
  strayHead?: string;
};

/** What a member's worktree holds that a merge of the member's branch would leave behind. */
export async function looseWorkOf(roomRepo: RoomRepo, member: string): Promise<LooseWork> {
  const checkout = await findCheckout(roomRepo, member);
  if (!checkout) return { files: [] };
  const { path, branch, head = '' } = checkout;
  const files = await uncommittedIn(path);
  if (branch === branchOf(roomRepo, member)) return { files };
  // A commit that another branch already has is not this member's work.
  const known = branch ? [`--exclude=${branch}`, '--branches'] : ['--branches', '--remotes'];
  const own = await git(path, ['rev-list', '--max-count=1', 'HEAD', '--not', ...known, '--']);
  return { files, strayHead: own === '' ? undefined : (branch ?? shortCommit(head)) };
}
