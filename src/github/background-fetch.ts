// A fetch that nobody asked for, so it may never ask anything back or hang.
import { basename } from 'node:path';
import { tryGit } from '../base/git.ts';
import { shorten } from '../base/text.ts';
import { configValue, headRef, trackingRef } from '../workspace/refs.ts';
import type { RemoteBranch } from './branches.ts';

const NO_PROMPTS = {
  // Empty, it also overrides `core.askPass` and `SSH_ASKPASS`.
  GIT_ASKPASS: '',
  SSH_ASKPASS: undefined,
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
  // Its words are read below.
  LC_ALL: 'C',
};

/** Only the remote-tracking branch changes. A `git pull` of the owner's may be reading FETCH_HEAD. */
const QUIETLY = [
  '--quiet',
  '--no-tags',
  '--no-recurse-submodules',
  '--no-write-fetch-head',
  '--no-auto-gc',
];

/** Gives the cause, as a sentence, when it fails. A remote that lacks the branch is no failure. */
export async function fetchUnattended(
  userEnv: NodeJS.ProcessEnv,
  { repo, remote, branch }: RemoteBranch,
  timeoutMs: number,
): Promise<string | undefined> {
  const env = { ...userEnv, ...NO_PROMPTS, ...(await sshInBatchMode(userEnv, repo)) };
  const args = [
    'fetch',
    ...QUIETLY,
    '--',
    remote,
    `+${headRef(branch)}:${trackingRef(remote, branch)}`,
  ];
  // Detached, it has no terminal that anything could open.
  const options = { env, config: ['credential.interactive=false'], detached: true, timeoutMs };
  const { ok, code, stderr } = await tryGit(repo, args, options);
  if (ok || stderr.includes("couldn't find remote ref")) return undefined;
  if (code === null) return 'it took too long.';
  const [first = ''] = stderr.trim().split('\n');
  return shorten(first.replace(/^fatal: /, ''), 200).replace(/\.?$/, '.');
}

/** Keeps the user's own command. One that is not OpenSSH might not take its options. */
async function sshInBatchMode(env: NodeJS.ProcessEnv, repo: string): Promise<NodeJS.ProcessEnv> {
  const own = env.GIT_SSH_COMMAND || (await configValue(repo, 'core.sshCommand'));
  const command = own ?? (env.GIT_SSH ? '' : 'ssh');
  const variant = env.GIT_SSH_VARIANT || (own && (await configValue(repo, 'ssh.variant')));
  const isOpenSsh =
    variant && variant !== 'auto'
      ? variant === 'ssh'
      : basename(command.split(' ')[0] ?? '') === 'ssh';
  return command && isOpenSsh ? { GIT_SSH_COMMAND: `${command} -o BatchMode=yes` } : {};
}
