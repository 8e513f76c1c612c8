// Questions about commits and branches.
import { refuse } from '../base/errors.ts';
import { git, TO_ITS_END, tryGit } from '../base/git.ts';

/** Spelled out, so that a tag or a file of the same name is never taken for the branch. */
export function headRef(branch: string): string {
  return `refs/heads/${branch}`;
}

/** What git prints, or nothing when it fails. */
export async function askGit(folder: string, args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(folder, args);
  return (ok && stdout.trim()) || undefined;
}

export function commitOf(folder: string, name: string): Promise<string | undefined> {
  return askGit(folder, ['rev-parse', '-q', '--verify', '--end-of-options', `${name}^{commit}`]);
}

export function tipOf(repo: string, branch: string): Promise<string | undefined> {
  return commitOf(repo, headRef(branch));
}

export async function makeBranch(repo: string, branch: string, commit: string): Promise<void> {
  await git(repo, ['update-ref', headRef(branch), commit, ''], TO_ITS_END).catch(async (error) => {
    const names = [...(await branchTips(repo)).keys()];
    const clash = names.find((name) => branch.startsWith(`${name}/`));
    if (!clash) throw error;
    refuse(
      `git cannot have both the branch "${clash}" and ${branch}. Run \`git branch -m ${clash} <new name>\` in ${repo}.`,
    );
  });
}

export function treeOf(folder: string, commit: string): Promise<string> {
  return git(folder, ['rev-parse', `${commit}^{tree}`]);
}

export async function contains(repo: string, commit: string, ancestor: string): Promise<boolean> {
  return (await tryGit(repo, ['merge-base', '--is-ancestor', ancestor, commit])).ok;
}

/** Local branches and their tips; with a prefix such as `rooms/shop/`, those under it. */
export async function branchTips(repo: string, prefix = ''): Promise<Map<string, string>> {
  const format = '--format=%(refname:lstrip=2) %(objectname)';
  const lines = (await git(repo, ['for-each-ref', format, headRef(prefix)])).split('\n');
  return new Map(lines.filter(Boolean).map((line) => line.split(' ') as [string, string]));
}

/** Runs a git command that was given `-z`, and splits its output. */
export async function gitList(folder: string, args: string[]): Promise<string[]> {
  return (await git(folder, args)).split('\0').filter(Boolean);
}

/** Those of the files that are untracked and that git ignores. */
export async function ignoredAmong(checkout: string, files: string[]): Promise<string[]> {
  const input = files.join('\0');
  const { stdout } = await tryGit(checkout, ['check-ignore', '-z', '--stdin'], { input });
  return stdout.split('\0').filter(Boolean);
}

/** The files that `commit` has changed since it parted from `base`. */
export function filesChanged(repo: string, base: string, commit: string): Promise<string[]> {
  return gitList(repo, ['diff', '--name-only', '--no-renames', '-z', `${base}...${commit}`, '--']);
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

/** Where `commit` parted from `base`, or `base` itself when they share no history. */
export async function forkPoint(repo: string, base: string, commit: string): Promise<string> {
  return (await askGit(repo, ['merge-base', base, commit])) ?? base;
}
