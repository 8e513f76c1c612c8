// Fetching and pushing a pull request's branches. Nothing here prompts, and nothing is forced.
import { refuse } from '../base/errors.ts';
import { GitFailure, type GitOptions, git, tryGit, withGit } from '../base/git.ts';
import { shorten } from '../base/text.ts';
import { MINUTE } from '../base/time.ts';
import { headRef, revParse, trackingRef } from '../workspace/refs.ts';

export type RemoteBranch = { repo: string; remote: string; branch: string };

/** Without this, ssh would ask for a passphrase on the terminal, even under the dashboard. */
function unattended(): GitOptions {
  const { SSH_ASKPASS = 'false' } = process.env;
  const env = { ...process.env, SSH_ASKPASS, SSH_ASKPASS_REQUIRE: 'force' };
  return { env, timeoutMs: 5 * MINUTE };
}

/** Updates the remote-tracking branch, and gives its tip. */
export async function fetchBranch({ repo, remote, branch }: RemoteBranch): Promise<string> {
  const tracking = trackingRef(remote, branch);
  const args = ['--no-tags', '--no-recurse-submodules', remote, `+${headRef(branch)}:${tracking}`];
  await withGit(repo, (git) => git.fetch(args), unattended()).catch((error) =>
    refuse(`Cannot fetch ${branch} from ${remote}: ${gitsWords(error)}`),
  );
  return revParse(repo, tracking);
}

export async function remoteTip({
  repo,
  remote,
  branch,
}: RemoteBranch): Promise<string | undefined> {
  const args = [remote, headRef(branch)];
  const listing = await withGit(repo, (git) => git.listRemote(args), unattended()).catch((error) =>
    refuse(`Cannot reach ${remote}: ${gitsWords(error)}`),
  );
  return /^\w+/.exec(listing)?.[0];
}

/** False when the branch has commits that `commit` lacks. */
export async function pushBranch(to: RemoteBranch, commit: string): Promise<boolean> {
  const { repo, remote, branch } = to;
  const args = ['push', '--porcelain', '--no-follow-tags', remote, `${commit}:${headRef(branch)}`];
  try {
    await git(repo, args, unattended());
    return true;
  } catch (error) {
    if (error instanceof GitFailure && error.result.stdout.includes('\t[rejected]')) return false;
    return refuse(`Cannot push ${branch} to ${remote}: ${gitsWords(error)}`);
  }
}

export async function isBranchName(repo: string, name: string): Promise<boolean> {
  return (
    !/^(?:-|refs\/|HEAD$)/.test(name) &&
    (await tryGit(repo, ['check-ref-format', headRef(name)])).ok
  );
}

function gitsWords(error: unknown): string {
  if (!(error instanceof GitFailure)) throw error;
  return shorten(error.result.stderr, 300)
    .replace(/\.?$/, '.')
    .replace(/^\.$/, 'it took too long.');
}
