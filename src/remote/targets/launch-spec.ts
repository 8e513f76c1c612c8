// Moves what a member needs to its target: a folder to work in, and a way back to the room.

import { join } from 'node:path';
import type { RemoteTarget } from '../../../tmux/targets/client.ts';
import { variablesFor } from '../../agents/registry.ts';
import { refuse } from '../../base/errors.ts';
import { realPath } from '../../base/files.ts';
import { git } from '../../base/git.ts';
import { expandHome } from '../../base/paths.ts';
import type { Context } from '../../change/context.ts';
import { requestSweep, startSweeper } from '../../change/sweep-request.ts';
import { reposOf } from '../../project/repos.ts';
import type { Home } from '../../record/home.ts';
import { loadRoom } from '../../room/load.ts';
import type { Member } from '../../sessions/member.ts';
import { withTmux } from '../../sessions/pane.ts';
import { remoteTarget } from '../../sessions/remote-target.ts';
import { targetSetting } from '../../sessions/targets.ts';
import type { Workspace } from '../../workspace/layout.ts';
import { issueInvitation } from '../invitations.ts';
import { cloneOnTarget, setUpOnTarget, worktreeOnTarget } from './clone.ts';
import { brokerLackOn, remoteAddressOn, tryRoomsOnTarget } from './reach.ts';
import { runOnTarget } from './run.ts';
import { withUserFolder } from './script.ts';
import { lacksOf, surveyTarget, usesBroker } from './survey.ts';
import { remoteWorktreeOf } from './worktree.ts';

const NO_RECORD_HERE =
  "You run on another machine than the room's record, so its folder and notes/ are not here. " +
  'Read it with `rooms show`, and write with the other `rooms` commands. If your sandbox has no ' +
  'network, use the rooms MCP tools of the same names. Commit your work: rooms fetches your branch itself, so push nothing.';

/** The parts of a launch spec that depend on the machine. */
type Placement = {
  cwd: string;
  branch?: string;
  setUp?: { workspace: Workspace; role: string };
  scratch: string;
  prompt: string;
  env: Record<string, string>;
};

export function specOnTarget<Spec extends Placement>(
  context: Context,
  member: Member,
  spec: Spec,
): Promise<Spec> {
  const { home } = context;
  const { room, name, role, target: targetName } = member;
  if (role === 'lead') refuse('The lead runs where the record is. Leave --target out.');
  return withTmux(async () => {
    const survey = await surveyTarget(home, member);
    const isOnBroker = usesBroker(home, targetName);
    // Check the target before the clone and the bootstrap, which may take minutes.
    const lack =
      lacksOf(home, targetName, survey)[0] ?? (isOnBroker && (await brokerLackOn(home, member)));
    if (lack) refuse(`${targetName} ${lack.text}. ${lack.fix}.`);
    const user = survey.user ?? '/';
    const target = remoteTarget(home, member);
    const cwd = await folderFor(context, target, member, spec, user);

    const ownScratch = join(user, '.cache/claude-rooms/scratch', room, name);
    const scratch = isOnBroker ? ownScratch : spec.scratch;
    const env = withUserFolder(spec.env, home.user, user);
    const tmpdirs = ['TMPDIR', ...variablesFor('tmpdir')].flatMap((name) => env[name] || []);
    const folders = [scratch, ...tmpdirs].filter(Boolean);
    if (folders.length > 0) await runOnTarget(target, 'umask 077; mkdir -p "$@"', folders);
    if (spec.setUp) {
      const { workspace, role: ROOMS_ROLE } = spec.setUp;
      const ROOMS_REPO = remoteWorktreeOf(home, room, name)?.clone ?? workspace.repo;
      const told = { ...env, ROOMS_ROLE, ROOMS_REPO };
      await setUpOnTarget(home, member, { workspace, cwd, env: told });
    }

    const wayBack = isOnBroker ? await throughBroker(context, member) : throughMount(home, member);
    const prompt = [spec.prompt.replaceAll(spec.cwd, () => cwd), isOnBroker && NO_RECORD_HERE];
    return {
      ...spec,
      cwd,
      scratch,
      env: { ...env, ...wayBack },
      prompt: prompt.filter(Boolean).join('\n\n'),
    };
  });
}

async function folderFor(
  context: Context,
  target: RemoteTarget,
  member: Member,
  { cwd, branch, setUp }: Placement,
  user: string,
): Promise<string> {
  const { home } = context;
  const exists = async (path: string) => (await target.run(['test', '-d', path])).code === 0;
  const { workspaces_root } = targetSetting(home, member.target);
  const root = workspaces_root && expandHome(workspaces_root, user, user);
  const isRepo = reposOf(home, await loadRoom(home, member.room)).includes(realPath(cwd));
  const isHostsOwn = setUp !== undefined || isRepo || cwd === join(home.root, member.room);

  if (!root || !isHostsOwn) {
    const named = expandHome(cwd, user, root ?? user);
    if (await exists(named)) return named;
    const fix = isHostsOwn ? 'Mount it there, or give the target a "workspaces_root"' : 'Make it';
    refuse(`${named} is not a folder on ${member.target}. ${fix}.`);
  }
  const request = { target, member, root };
  if (setUp && branch)
    return worktreeOnTarget(context, request, setUp.workspace, { mirror: cwd, branch });
  if (await exists(join(root, member.name))) return join(root, member.name);
  if (isRepo) return cloneOnTarget(request, cwd, await git(cwd, ['rev-parse', 'HEAD']));
  await runOnTarget(target, 'mkdir -p "$1"', [join(root, member.room)]);
  return join(root, member.room);
}

function throughMount(home: Home, { target }: Member): Placement['env'] {
  return {
    CLAUDE_ROOMS_HOME: home.root,
    CLAUDE_ROOMS_STATE: home.state,
    CLAUDE_ROOMS_CONFIG: home.configFile,
    ROOMS_TARGET: target,
    // A sweeper there would see none of the host's sessions.
    ROOMS_SWEEPER: 'off',
  };
}

/** Issues a token and tests a round trip from the target, since a failing hook would be silent. */
async function throughBroker(context: Context, member: Member): Promise<Placement['env']> {
  const { home } = context;
  const { room, name, role, target } = member;
  const env = {
    ROOMS_REMOTE: remoteAddressOn(home, target),
    ROOMS_TOKEN: await issueInvitation(home, { room, member: name, role, forLaunch: true }),
  };
  requestSweep(context);
  startSweeper(home);
  const { failure } = await tryRoomsOnTarget(home, member, ['whoami'], env);
  return failure ? refuse(`${target} cannot reach the room. ${failure}.`) : env;
}
