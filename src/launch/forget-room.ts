// Clears away what a deleted room left behind, so that a new room of its name inherits nothing.
import { existsSync } from 'node:fs';
import { explain, refuse } from '../base/errors.ts';
import { memberIn } from '../change/actor.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import { recordFiles } from '../room/load.ts';
import { unbind } from '../sessions/conversation.ts';
import { labelOf, listMembers, type Member } from '../sessions/member.ts';
import { withLaunchLock } from '../sessions/new-member.ts';
import { endProgram } from '../sessions/pane.ts';
import { bindingFile } from '../state/files/conversations.ts';
import { remoteWorktreeFile } from '../state/files/remote.ts';
import { removeRoomState } from '../state/forget.ts';
import { findRepo } from '../workspace/repo.ts';
import { setAside } from '../workspace/set-aside.ts';
import { inMergeQueue } from '../workspace/trial.ts';

/**
 * The state goes last, so a call that was refused or killed can be made again.
 * @param repos The new room's repos.
 */
export async function forgetRoom(context: Context, room: string, repos: string[]): Promise<void> {
  const { home, actor } = context;
  const members = listMembers(home, room);
  const started = members.filter(({ launch }) => launch);
  if (started.some(({ name }) => name === memberIn(actor, room))) {
    refuse(`Making ${room} again would end your own session in it. Choose another name.`);
  }
  for (const member of started) await endSession(home, member);
  for (const id of bindingFile.list(home)) {
    if (bindingFile(home, id).read()?.room === room) unbind(home, id);
  }
  // When only the brief is gone, the branches still belong to the items that are left.
  const hasItems = (await recordFiles(home, room)).some((file) => file.startsWith('items/'));
  if (!hasItems) await setWorkAside(context, room, [...repos, ...(await reposUsedBy(started))]);
  await removeRoomState(home, room);
}

function endSession(home: Home, known: Member): Promise<void> {
  return withLaunchLock(home, known, async ({ member, session, pane }) => {
    if (session.state !== 'unknown') return endProgram(home, member, pane);
    if (member.intent !== 'run') return;
    refuse(
      `${labelOf(member)} of the deleted room ${member.room} may still run, and cannot be reached. Try again when it answers, or choose another name.`,
    );
  });
}

async function reposUsedBy(members: Member[]): Promise<string[]> {
  const folders = members.map(({ cwd }) => cwd).filter((cwd) => existsSync(cwd));
  return (await Promise.all(folders.map(findRepo))).filter((repo) => repo !== undefined);
}

async function setWorkAside(context: Context, room: string, repos: string[]): Promise<void> {
  const { home, progress } = context;
  // No room's name has a dot, so these names are never needed again.
  const suffix = `.old-${context.now().toISOString().replace(/\D/g, '')}`;
  for (const remote of remoteWorktreeFile.all(home, room).flatMap((file) => file.read() ?? [])) {
    const { setAsideOnTarget } = await import('../remote/targets/set-aside.ts');
    await setAsideOnTarget(home, remote, suffix).catch((error) =>
      refuse(
        `The deleted room ${room} has a worktree on ${remote.target}. ${explain(error)} Try again when it answers, or choose another name.`,
      ),
    );
  }
  await inMergeQueue({ paths: home, room, show: progress }, async () => {
    for (const repo of new Set(repos)) {
      if (!(await setAside({ repo, room }, suffix))) continue;
      progress(
        `An earlier ${room} left branches in ${repo}. They are now under rooms/${room}${suffix}/.`,
      );
    }
  });
}
