// Keeps the host's mirror in step with the worktree on the member's target.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { NoAnswer } from '../../../tmux/target.ts';
import type { RemoteTarget } from '../../../tmux/targets/client.ts';
import { explain, refuse } from '../../base/errors.ts';
import { git, tryGit } from '../../base/git.ts';
import { withLock } from '../../base/locks.ts';
import type { Context } from '../../change/context.ts';
import type { Home } from '../../record/home.ts';
import { machineOf } from '../../sessions/machine.ts';
import { readMember } from '../../sessions/member.ts';
import { remoteTarget } from '../../sessions/remote-target.ts';
import { type RemoteWorktree, remoteWorktreeFile } from '../../state/files/remote.ts';
import { locks } from '../../state/locks.ts';
import { filesInStatus } from '../../workspace/checkouts.ts';
import { askGit, contains, headRef, revParse, tipOf } from '../../workspace/refs.ts';
import { fetch, push, runOnTarget } from './run.ts';
import { type FetchOptions, remoteWorktreeOf } from './worktree.ts';

const LOOK_MS = 30_000;

/** Prints the branch's commit, and then what is not committed. */
const LOOK = `
git -C "$1" rev-parse -q --verify "$3" 2>/dev/null || echo
[ ! -e "$2/.git" ] || git -C "$2" --no-optional-locks status --porcelain -z --no-renames -uall`;

/** Without `--force`, git keeps a worktree that has changes, and a branch that has moved. */
const REMOVE = `
[ -d "$1" ] || exit 0
[ ! -e "$2" ] || git -C "$1" worktree remove "$2"
! git -C "$1" show-ref -q --verify "$3" || git -C "$1" update-ref -d "$3" "$4"
git -C "$1" update-ref -d "$5"`;

/** Where a commit in transit is kept, on either side. */
export function transitRef({ room, name }: Pick<RemoteWorktree, 'room' | 'name'>): string {
  return `refs/rooms/transit/${room}/${name}`;
}

export function withMirrorLock<Result>(
  home: Home,
  { room, name }: Pick<RemoteWorktree, 'room' | 'name'>,
  work: () => Promise<Result>,
): Promise<Result> {
  return withLock(locks.mirror(home, room, name), work);
}

export async function updateMirror(
  { home, progress }: Context,
  known: RemoteWorktree,
  { orLastCopy }: FetchOptions,
): Promise<string[] | undefined> {
  const { room, name, target } = known;
  const hasMoved = (readMember(home, room, name)?.target ?? target) !== target;
  if (hasMoved || (!Object.hasOwn(home.config().targets, target) && !home.env.ROOMS_TARGET))
    return undefined;
  try {
    return await withMirrorLock(home, known, () =>
      update(home, remoteWorktreeOf(home, room, name) ?? known),
    );
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    if (!orLastCopy || !known.hasReturned) {
      refuse(`Cannot fetch ${known.branch}: ${error.message}. Try again when it answers.`);
    }
    progress(`warning: ${error.message}, so this is ${known.branch} as it was last fetched.`);
    return [];
  }
}

async function update(home: Home, remote: RemoteWorktree): Promise<string[]> {
  const { clone, worktree, branch, repo } = remote;
  const machine = machineOf(home, remote);
  const seen = await runOnTarget(machine.target, LOOK, [clone, worktree, headRef(branch)], LOOK_MS);
  const [, commit, status = ''] = /^(\w*)\n(.*)$/s.exec(seen) ?? [];
  const uncommitted = filesInStatus(status);
  // This is the target itself, which has the home mounted. The host fetches when it needs to.
  if (machine.isLocal || !commit) return uncommitted;

  const target = remoteTarget(home, remote);
  if (commit !== remote.agreed) {
    await fetch(target, { repo, clone, refspec: `+${headRef(branch)}:${transitRef(remote)}` });
    remote.agreed = await follow(remote);
    remote.hasReturned = true;
  }
  await sendIntegration(target, remote);
  remoteWorktreeFile(home, remote.room, remote.name.toLowerCase()).write(remote);
  return uncommitted;
}

/** Moves the host's branch to the fetched commit, unless that would lose work done on the host. */
async function follow(remote: RemoteWorktree): Promise<string> {
  const { repo, mirror, branch, agreed, target } = remote;
  const fetched = await revParse(repo, transitRef(remote));
  const current = await tipOf(repo, branch);
  const isMirrored =
    existsSync(join(mirror, '.git')) &&
    (await askGit(mirror, ['symbolic-ref', '-q', 'HEAD'])) === headRef(branch);
  const isHere =
    current !== undefined && current !== agreed && (await contains(repo, current, fetched));
  if (!isHere) {
    const hasOwnCommits =
      current && current !== agreed && !(await contains(repo, fetched, current));
    const hasOwnEdits = isMirrored && !(await tryGit(mirror, ['diff', '--quiet', 'HEAD', '--'])).ok;
    if (hasOwnCommits || hasOwnEdits) {
      refuse(
        `${branch} has changed both on ${target} and in ${mirror}. ` +
          `Commit what is here, and run \`git merge ${transitRef(remote)}\` in that folder.`,
      );
    }
    if (isMirrored) await git(mirror, ['reset', '-q', '--hard', fetched]);
    else await git(repo, ['update-ref', headRef(branch), fetched]);
  }
  await git(repo, ['update-ref', '-d', transitRef(remote)]);
  return fetched;
}

/** Pushes the integration branch to the target, so that a worker can merge it to fix a conflict. */
export async function sendIntegration(target: RemoteTarget, remote: RemoteWorktree): Promise<void> {
  const { repo, clone, integration } = remote;
  const tip = await tipOf(repo, integration);
  if (!tip || tip === remote.sent) return;
  // It is never forced: a clone of the user's own may have that branch checked out, or ahead.
  await push(target, { repo, clone, refspec: `${tip}:${headRef(integration)}` }).then(
    () => Object.assign(remote, { sent: tip }),
    () => {},
  );
}

/** `--keep` refuses to overwrite an edit, and the branch's reflog keeps its old commits. */
export async function moveOnTarget(
  context: Context,
  remote: RemoteWorktree,
  commit: string,
): Promise<void> {
  const { repo, clone, worktree } = remote;
  const target = remoteTarget(context.home, remote);
  await push(target, { repo, clone, refspec: `+${commit}:${transitRef(remote)}` });
  await runOnTarget(target, 'git -C "$1" reset -q --keep "$2"', [worktree, commit]);
  await updateMirror(context, remote, {});
}

export async function removeOnTarget(
  { home, progress }: Context,
  remote: RemoteWorktree,
): Promise<void> {
  const { clone, worktree, branch, agreed, target } = remote;
  try {
    const words = [clone, worktree, headRef(branch), agreed, transitRef(remote)];
    await runOnTarget(remoteTarget(home, remote), REMOVE, words);
  } catch (error) {
    progress(`warning: ${worktree} is left on ${target}. ${explain(error)}`);
  }
  remoteWorktreeFile(home, remote.room, remote.name.toLowerCase()).remove();
}
