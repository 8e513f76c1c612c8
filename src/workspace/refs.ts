// Questions about commits and branches.
import { refuse } from '../base/errors.ts';
import { DETACHED, git, noneIfFailed, tryGit, withGit } from '../base/git.ts';

/** A branch's full ref, which git cannot mistake for a tag or a file of the same name. */
export function headRef(branch: string): string {
  return `refs/heads/${branch}`;
}

export function trackingRef(remote: string, branch: string): string {
  return `refs/remotes/${remote}/${branch}`;
}

/** What git prints, or nothing when it fails. */
export async function askGit(folder: string, args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(folder, args);
  return (ok && stdout.trim()) || undefined;
}

/** The value of one of git's settings, if it is set. */
export async function configValue(repo: string, key: string): Promise<string | undefined> {
  const found = await withGit(repo, (git) => git.getConfig(key)).catch(noneIfFailed);
  return found?.value || undefined;
}

export async function remoteNames(repo: string, env?: NodeJS.ProcessEnv): Promise<string[]> {
  const remotes = await withGit(repo, (git) => git.getRemotes(), { env });
  return remotes.map(({ name }) => name);
}

/** The id of the object that a name such as `HEAD` stands for. */
export function revParse(folder: string, name: string): Promise<string> {
  return withGit(folder, (git) => git.revparse([name]));
}

export function commitOf(folder: string, name: string): Promise<string | undefined> {
  const args = ['-q', '--verify', '--end-of-options', `${name}^{commit}`];
  return withGit(folder, (git) => git.revparse(args)).catch(noneIfFailed);
}

export function tipOf(repo: string, branch: string): Promise<string | undefined> {
  return commitOf(repo, headRef(branch));
}

export async function makeBranch(repo: string, branch: string, commit: string): Promise<void> {
  await git(repo, ['update-ref', headRef(branch), commit, ''], DETACHED).catch(async (error) => {
    const names = [...(await branchTips(repo)).keys()];
    const clash = names.find((name) => branch.startsWith(`${name}/`));
    if (!clash) throw error;
    refuse(
      `git cannot have both the branch "${clash}" and ${branch}. Run \`git branch -m ${clash} <new name>\` in ${repo}.`,
    );
  });
}

export function treeOf(folder: string, commit: string): Promise<string> {
  return revParse(folder, `${commit}^{tree}`);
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

/**
 * The files that `git diff` lists for these arguments. simple-git's `diffSummary` refuses `-z`,
 * without which git quotes unusual names.
 */
export async function diffNames(folder: string, args: string[]): Promise<string[]> {
  const options = ['--name-only', '--no-renames', '-z', ...args, '--'];
  return (await withGit(folder, (git) => git.diff(options))).split('\0').filter(Boolean);
}

/** Those of the files that are untracked and that git ignores. */
export async function ignoredAmong(checkout: string, files: string[]): Promise<string[]> {
  const input = files.join('\0');
  const { stdout } = await tryGit(checkout, ['check-ignore', '-z', '--stdin'], { input });
  return stdout.split('\0').filter(Boolean);
}

/** The files that `commit` has changed since it parted from `base`. */
export function filesChanged(repo: string, base: string, commit: string): Promise<string[]> {
  return diffNames(repo, [`${base}...${commit}`]);
}

export function isCommitId(text: string): boolean {
  return /^[0-9a-f]{7,64}$/.test(text);
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

/** Where `commit` parted from `base`, or `base` itself when they share no history. */
export async function forkPoint(repo: string, base: string, commit: string): Promise<string> {
  return (await askGit(repo, ['merge-base', base, commit])) ?? base;
}

/** The commits that `tips` have and none of `others` has, newest first. Unknown ids are ignored. */
export async function commitsOnlyIn(
  repo: string,
  tips: string[],
  others: string[],
  flags: string[] = [],
): Promise<string[]> {
  const range = [...tips, ...others.map((commit) => `^${commit}`)];
  const args = ['rev-list', '--ignore-missing', ...flags, '--stdin'];
  const output = await git(repo, args, { input: `${range.join('\n')}\n` });
  return output.split('\n').filter(Boolean);
}

/** Whether merging `commit` into `target` would change nothing. Before git 2.38 it says no. */
export async function addsNothing(repo: string, target: string, commit: string): Promise<boolean> {
  const [merged, current] = await Promise.all([
    askGit(repo, ['merge-tree', '--write-tree', target, commit]),
    treeOf(repo, target),
  ]);
  return merged === current;
}

/** The files that these commits change. Merges count for none. */
export async function filesTouchedBy(repo: string, commits: string[]): Promise<string[]> {
  const diff = ['diff-tree', '--stdin', '-r', '-z', '--name-only', '--no-commit-id'];
  return (await git(repo, diff, { input: `${commits.join('\n')}\n` })).split('\0').filter(Boolean);
}
