// A room's integration branch, and the base branch that it starts from and lands on.
import { refuse } from '../base/errors.ts';
import { DETACHED, git, noneIfFailed, withGit } from '../base/git.ts';
import { didYouMean } from '../base/text.ts';
import { integrationBranch, type RoomRepo } from './layout.ts';
import {
  askGit,
  branchTips,
  commitOf,
  configValue,
  filesChanged,
  headRef,
  makeBranch,
  tipOf,
  trackingRef,
} from './refs.ts';
import { withRepoLock } from './repo.ts';

/**
 * Kept in the repo's config under the integration branch, so git drops them with it: its base
 * branch, the commit it started from, the last commit that went into a pull request, and the remote
 * whose base it follows.
 */
type Note = 'roomsBase' | 'roomsStart' | 'roomsPushed' | 'roomsRemote';

export function readNote(roomRepo: RoomRepo, note: Note): Promise<string | undefined> {
  return configValue(roomRepo.repo, `branch.${integrationBranch(roomRepo)}.${note}`);
}

export async function writeNote(roomRepo: RoomRepo, note: Note, value: string): Promise<void> {
  const key = `branch.${integrationBranch(roomRepo)}.${note}`;
  await withRepoLock(roomRepo.repo, () => git(roomRepo.repo, ['config', key, value], DETACHED));
}

export type Branch = { name: string; tip: string };

/** With `upstream`, such as `origin/main`, the tip is that branch's and not the owner's. */
export type Base = Branch & { upstream?: string };

/** What the room's work is compared and merged with. */
export async function baseOf(roomRepo: RoomRepo): Promise<Base> {
  const [local, remote] = await Promise.all([
    localBaseOf(roomRepo),
    readNote(roomRepo, 'roomsRemote'),
  ]);
  const tip = remote && (await commitOf(roomRepo.repo, trackingRef(remote, local.name)));
  return tip ? { name: local.name, tip, upstream: `${remote}/${local.name}` } : local;
}

/** The name that `git merge` needs for the base. */
export function mergeName({ name, upstream }: Base): string {
  return upstream ?? name;
}

/** Work bound for a pull request follows a remote's base. With no remote it follows the owner's. */
export async function followRemote(roomRepo: RoomRepo, remote?: string): Promise<void> {
  if ((await readNote(roomRepo, 'roomsRemote')) === remote) return;
  await writeNote(roomRepo, 'roomsRemote', remote ?? '');
}

/** The team file's choice, else the one this room started from, else the repo's default. */
export async function localBaseOf(roomRepo: RoomRepo): Promise<Branch> {
  const tips = await branchTips(roomRepo.repo);
  if (tips.size === 0) refuse(`${roomRepo.repo} has no commits yet. Make one, then try again.`);
  const names = [...tips.keys()].filter((name) => !name.startsWith('rooms/'));
  const name = roomRepo.base ?? (await defaultBase(roomRepo, names));
  const fix = 'Name the branch to land on as repo.base in the team file.';
  if (!name) refuse(`Cannot tell which branch of ${roomRepo.repo} is its main one. ${fix}`);
  const tip = tips.get(name);
  if (!tip) refuse(`${roomRepo.repo} has no branch "${name}".${didYouMean(name, names)} ${fix}`);
  return { name, tip };
}

async function defaultBase(roomRepo: RoomRepo, names: string[]): Promise<string | undefined> {
  const remembered = await readNote(roomRepo, 'roomsBase');
  if (remembered && names.includes(remembered)) return remembered;
  const [remote, checkedOut] = await Promise.all([
    askGit(roomRepo.repo, ['symbolic-ref', '-q', 'refs/remotes/origin/HEAD']),
    withGit(roomRepo.repo, (git) => git.branch(['--show-current'])).catch(noneIfFailed),
  ]);
  const others = names.filter((name) => name !== integrationBranch(roomRepo));
  const only = others.length === 1 ? others[0] : undefined;
  const usual = [remote?.replace('refs/remotes/origin/', ''), 'main', 'master'];
  return (
    usual.find((name) => name && names.includes(name)) ??
    [checkedOut?.current, only].find((name) => name && others.includes(name))
  );
}

export async function findIntegration(roomRepo: RoomRepo): Promise<Branch | undefined> {
  const name = integrationBranch(roomRepo);
  const tip = await tipOf(roomRepo.repo, name);
  return tip ? { name, tip } : undefined;
}

/** The integration branch, made from the base when it is first needed. */
export async function ensureIntegration(roomRepo: RoomRepo): Promise<Branch> {
  const name = integrationBranch(roomRepo);
  const base = await baseOf(roomRepo);
  if (name === base.name) {
    refuse(
      `The brief's code: names ${name}, which only a land card may move. Name another branch there, or clear it.`,
    );
  }
  const tip = await withRepoLock(roomRepo.repo, async () => {
    const existing = await tipOf(roomRepo.repo, name);
    if (!existing) await makeBranch(roomRepo.repo, name, base.tip);
    return existing ?? base.tip;
  });
  if ((await readNote(roomRepo, 'roomsBase')) !== base.name) {
    if (!(await readNote(roomRepo, 'roomsStart'))) await writeNote(roomRepo, 'roomsStart', tip);
    await writeNote(roomRepo, 'roomsBase', base.name);
  }
  return { name, tip };
}

/** Whether the integration branch holds changes that are neither on the base nor in a PR. */
export async function hasUnlandedWork(roomRepo: RoomRepo): Promise<boolean> {
  const integration = await findIntegration(roomRepo);
  if (!integration || integration.tip === (await readNote(roomRepo, 'roomsPushed'))) return false;
  const base = await baseOf(roomRepo);
  const [ahead, difference] = await Promise.all([
    filesChanged(roomRepo.repo, base.tip, integration.tip),
    withGit(roomRepo.repo, (git) =>
      git.diffSummary(['--name-only', base.tip, integration.tip, '--']),
    ),
  ]);
  return ahead.length > 0 && difference.changed > 0;
}

/** Commits that an amend, reset or rebase took off the base, and that `commit` would bring back. */
export async function revivedBy(repo: string, base: Branch, commit: string): Promise<string[]> {
  const [formerTips, coming] = await Promise.all([
    askGit(repo, ['rev-list', '--walk-reflogs', headRef(base.name), '--']),
    askGit(repo, ['rev-list', `${base.tip}..${commit}`, '--']),
  ]);
  const former = new Set(formerTips?.split('\n'));
  return coming?.split('\n').filter((id) => former.has(id)) ?? [];
}
