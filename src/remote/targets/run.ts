// Running scripts on a target, and moving commits to and from a repo there.
import type { Target } from '../../../tmux/target.ts';
import type { RemoteTarget } from '../../../tmux/targets/client.ts';
import { refuse } from '../../base/errors.ts';
import { tryGit } from '../../base/git.ts';
import { shorten } from '../../base/text.ts';
import { MINUTE } from '../../base/time.ts';

/** A first push or checkout of a large repo is slow. A dead connection ends sooner by itself. */
const LONGEST_MS = 30 * MINUTE;

/** Runs a script that stops at its first failure, with `words` as `$1` and on. */
export async function runThere(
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
  const there = ['git', '-c', 'receive.shallowUpdate=true', 'receive-pack'];
  return carry(target, transfer, ['push', '--no-verify', '--no-follow-tags', '--no-signed'], there);
}

export function fetch(target: RemoteTarget, transfer: Transfer): Promise<void> {
  return carry(
    target,
    transfer,
    ['fetch', '--no-tags', '--no-write-fetch-head'],
    ['git', 'upload-pack'],
  );
}

/** Git's `ext` transport talks through any command, so ssh and containers are served alike. */
async function carry(target: RemoteTarget, transfer: Transfer, here: string[], there: string[]) {
  const { repo, clone, refspec } = transfer;
  const { argv, env } = target.piped([...there, clone]);
  const url = `ext::${argv.map((word) => word.replace(/[% ]/g, '%$&')).join(' ')}`;
  const args = ['-c', 'protocol.ext.allow=always', ...here, '-q', '--recurse-submodules=no'];
  const { ok, stderr } = await tryGit(repo, [...args, url, refspec], {
    env,
    timeoutMs: LONGEST_MS,
  });
  if (ok) return;
  const cause = shorten(stderr.replace(/'?ext::.*/g, clone), 400);
  refuse(`git ${here[0]} failed with ${target.name}: ${cause}`);
}
