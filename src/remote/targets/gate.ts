// The gate at the end of a turn runs on the member's target: that is where its files are, and no
// turn of a remote agent may start a program on the host.
import { readState } from '../../base/files.ts';
import type { Context } from '../../change/context.ts';
import type { Member } from '../../sessions/member.ts';
import { type Survey, surveyFile } from '../../sessions/targets.ts';
import type { GateRun } from '../../workspace/gate.ts';
import { runScriptThere, withUserFolder } from './script.ts';
import { awayOf, bringBack } from './worktree.ts';

export async function gateThere(
  context: Context,
  member: Member,
  variables: Record<string, string>,
): Promise<GateRun['there']> {
  const { home } = context;
  const { room, name, cwd } = member;
  const uncommitted = await bringBack(context, room, name);
  const user = readState<Survey>(surveyFile(home, member))?.user ?? home.user;
  const env = {
    ...withUserFolder(variables, home.user, user),
    ROOMS_REPO: awayOf(home, room, name)?.clone ?? cwd,
  };
  return {
    isMirrored: uncommitted?.length === 0,
    run: (command, options) => runScriptThere(home, member, command, { ...options, cwd, env }),
  };
}
