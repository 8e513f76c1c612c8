// The gate at the end of a turn runs on the member's target: that is where its files are, and no
// turn of a remote agent may start a program on the host.

import type { Context } from '../../change/context.ts';
import type { Member } from '../../sessions/member.ts';
import { placeName } from '../../sessions/targets.ts';
import { surveyFile } from '../../state/files/remote.ts';
import type { GateRun } from '../../workspace/gate.ts';
import { runScriptOnTarget, withUserFolder } from './script.ts';
import { fetchRemoteWork } from './sync.ts';
import { remoteWorktreeOf } from './worktree.ts';

export async function gateOnTarget(
  context: Context,
  member: Member,
  variables: Record<string, string>,
): Promise<GateRun['onTarget']> {
  const { home } = context;
  const { room, name, cwd } = member;
  const uncommitted = await fetchRemoteWork(context, room, name);
  const user = surveyFile(home, placeName(home, member)).read()?.user ?? home.user;
  const env = {
    ...withUserFolder(variables, home.user, user),
    ROOMS_REPO: remoteWorktreeOf(home, room, name)?.clone ?? cwd,
  };
  return {
    isMirrored: uncommitted?.length === 0,
    run: (command, options) => runScriptOnTarget(home, member, command, { ...options, cwd, env }),
  };
}
