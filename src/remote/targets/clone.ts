// Gives a member its working folder on a target: a worktree of a clone under `workspaces_root`.

import { basename, join } from 'node:path';
import type { RemoteTarget } from '../../../tmux/targets/client.ts';
import { refuse } from '../../base/errors.ts';
import { run } from '../../base/run.ts';
import { shorten } from '../../base/text.ts';
import type { Context } from '../../change/context.ts';
import type { Home } from '../../record/home.ts';
import type { Member } from '../../sessions/member.ts';
import { remoteTarget } from '../../sessions/remote-target.ts';
import { type RemoteWorktree, remoteWorktreeFile } from '../../state/files/remote.ts';
import { filesToCopy } from '../../workspace/copy.ts';
import { integrationBranch, type Workspace } from '../../workspace/layout.ts';
import { mainCheckout } from '../../workspace/ownership.ts';
import { configValue, headRef, revParse } from '../../workspace/refs.ts';
import { lastLine } from '../../workspace/script.ts';
import { sendIntegration, transitRef, withMirrorLock } from './mirror.ts';
import { push, runOnTarget } from './run.ts';
import { runScriptOnTarget } from './script.ts';
import { fetchRemoteWork } from './sync.ts';
import { remoteWorktreeOf } from './worktree.ts';

/** Commits need an author, and a fresh machine has none. */
const MAKE_CLONE = `
if [ ! -e "$1/.git" ]; then
  [ -z "$(ls -A "$1" 2>/dev/null)" ] || { echo "$1 is in the way of a clone. Move it." >&2; exit 1; }
  git init -q "$1"
fi
cd "$1"
git config user.name >/dev/null || [ -z "$2" ] || git config user.name "$2"
git config user.email >/dev/null || [ -z "$3" ] || git config user.email "$3"`;

/** A clone that has a branch checked out is the user's own, and is left as it is. */
const CHECK_OUT = `
cd "$1"
git symbolic-ref -q HEAD >/dev/null && git rev-parse -q --verify HEAD >/dev/null && exit
git checkout -q --detach "$2" || true`;

/** An existing worktree keeps its work, and fast-forwards to commits that were made on the host. */
const MAKE_WORKTREE = `
cd "$1"
if [ ! -e "$2/.git" ]; then
  git worktree prune
  git show-ref -q --verify "refs/heads/$3" || git branch -q "$3" "$4"
  git worktree add -q "$2" "$3"
fi
git -C "$2" merge -q --ff-only "$4" >/dev/null 2>&1 || true`;

const SET_UP_MARK = 'cd "$1"; mark=$(git rev-parse --git-dir)/rooms-set-up-on-target';

type CloneRequest = { target: RemoteTarget; member: Member; root: string };

/** Makes sure that the clone exists and has the commit, and gives its path. */
export async function cloneOnTarget(
  request: CloneRequest,
  repo: string,
  commit: string,
): Promise<string> {
  const { target, member, root } = request;
  const clone = join(root, basename(repo));
  const setting = async (key: string) => (await configValue(repo, key)) ?? '';
  await runOnTarget(target, MAKE_CLONE, [
    clone,
    await setting('user.name'),
    await setting('user.email'),
  ]);
  await push(target, { repo, clone, refspec: `+${commit}:${transitRef(member)}` });
  await runOnTarget(target, CHECK_OUT, [clone, commit]);
  return clone;
}

export async function worktreeOnTarget(
  context: Context,
  request: CloneRequest,
  workspace: Workspace,
  { mirror, branch }: Pick<RemoteWorktree, 'mirror' | 'branch'>,
): Promise<string> {
  const { home } = context;
  const { target, member, root } = request;
  const { room, name } = member;
  const { repo } = workspace;
  await fetchRemoteWork(context, room, name);
  return withMirrorLock(home, member, async () => {
    const commit = await revParse(repo, headRef(branch));
    const clone = await cloneOnTarget(request, repo, commit);
    const worktree = join(root, basename(mirror));
    await runOnTarget(target, MAKE_WORKTREE, [clone, worktree, branch, commit]);
    const earlier = remoteWorktreeOf(home, room, name);
    const remote: RemoteWorktree = {
      ...(earlier?.target === member.target ? { ...earlier, sent: undefined } : { agreed: commit }),
      ...{ room, name, target: member.target, branch, repo, mirror, clone, worktree },
      integration: integrationBranch(workspace),
    };
    await sendIntegration(target, remote);
    remoteWorktreeFile(home, room, name.toLowerCase()).write(remote);
    return worktree;
  });
}

type SetUp = { workspace: Workspace; cwd: string; env: NodeJS.ProcessEnv };

/** Copies files and runs the bootstrap. The worktree is marked as set up only after both. */
export async function setUpOnTarget(
  home: Home,
  member: Member,
  { workspace, cwd, env }: SetUp,
): Promise<void> {
  const target = remoteTarget(home, member);
  if (await runOnTarget(target, `${SET_UP_MARK}; [ ! -e "$mark" ] || echo done`, [cwd])) return;
  await copyToTarget(target, workspace, cwd);
  const { bootstrap, show } = workspace;
  if (bootstrap) {
    show(`Setting up ${cwd} on ${target.name}: ${bootstrap}`);
    const { ok, ending, tail } = await runScriptOnTarget(home, member, bootstrap, {
      cwd,
      env,
      timeoutMs: workspace.bootstrapTimeoutMs,
      onLine: show,
    });
    if (!ok) {
      const failure = `The bootstrap \`${shorten(bootstrap, 80)}\` ${ending} on ${target.name}`;
      refuse(`${failure}${tail && ` (${shorten(lastLine(tail), 200)})`}. Fix it and try again.`);
    }
  }
  await runOnTarget(target, `${SET_UP_MARK}; : >"$mark"`, [cwd]);
}

async function copyToTarget(
  target: RemoteTarget,
  workspace: Workspace,
  cwd: string,
): Promise<void> {
  const files = await filesToCopy(workspace);
  if (files.length === 0) return;
  const { argv, env } = target.piped(['tar', '-x', '-o', '-f', '-', '-C', cwd]);
  const { ok, stderr } = await run(
    '/bin/sh',
    ['-c', 'tar -c -f - --null -T - | "$@"', 'sh', ...argv],
    {
      cwd: mainCheckout(workspace.repo),
      // macOS would add a `._` file beside each.
      env: { ...env, COPYFILE_DISABLE: '1' },
      input: files.map((file) => `./${file}\0`).join(''),
    },
  );
  if (!ok) refuse(`Cannot copy files to ${target.name}: ${shorten(stderr, 300)}`);
}
