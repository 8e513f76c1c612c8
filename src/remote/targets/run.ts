// Running scripts on a target, and moving commits to and from a repo there.
import type { Target } from '../../../tmux/target.ts';
import type { RemoteTarget } from '../../../tmux/targets/client.ts';
import { refuse } from '../../base/errors.ts';
import { GitFailure, withGit } from '../../base/git.ts';
import { shorten } from '../../base/text.ts';
import { MINUTE } from '../../base/time.ts';

/** A first push or checkout of a large repo is slow. A dead connection ends sooner by itself. */
const LONGEST_MS = 30 * MINUTE;

/** Runs a script that stops at its first failure, with `words` as `$1` and on. */
export async function runOnTarget(
  target: Target,
  script: string,
  words: string[],
  timeoutMs: number = LONGEST_MS,
): Promise<string> {
  const { code, stdout, stderr } = await target.run(['sh', '-ec', script, 'sh', ...words], {
    timeoutMs,
  });
  if (code !== 0) refuse(`On ${target.name}: ${shorten(stderr, 400) || `exit ${code}`}`);
  return stdout;
}

type Transfer = { repo: string; clone: string; refspec: string };

export function push(target: RemoteTarget, transfer: Transfer): Promise<void> {
  const remoteArgs = ['git', '-c', 'receive.shallowUpdate=true', 'receive-pack'];
  return carry(
    target,
    transfer,
    'push',
    ['--no-verify', '--no-follow-tags', '--no-signed'],
    remoteArgs,
  );
}

export function fetch(target: RemoteTarget, transfer: Transfer): Promise<void> {
  return carry(
    target,
    transfer,
    'fetch',
    ['-q', '--no-tags', '--no-write-fetch-head'],
    ['git', 'upload-pack'],
  );
}

/** Git's `ext` transport talks through any command, so ssh and containers are served alike. */
async function carry(
  target: RemoteTarget,
  transfer: Transfer,
  method: 'push' | 'fetch',
  flags: string[],
  remoteArgs: string[],
) {
  const { repo, clone, refspec } = transfer;
  const { argv, env } = target.piped([...remoteArgs, clone]);
  const url = `ext::${argv.map((word) => word.replace(/[% ]/g, '%$&')).join(' ')}`;
  const args = [...flags, '--recurse-submodules=no'];
  const options = { env, config: ['protocol.ext.allow=always'], timeoutMs: LONGEST_MS };
  try {
    if (method === 'push') await withGit(repo, (git) => git.push(url, refspec, args), options);
    else await withGit(repo, (git) => git.fetch(url, refspec, args), options);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const { stdout, stderr } = error.result;
    const cause = shorten(`${stdout}${stderr}`.replace(/'?ext::.*/g, clone), 400);
    refuse(`git ${method} failed with ${target.name}: ${cause}`);
  }
}
