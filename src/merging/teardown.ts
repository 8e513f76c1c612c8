// Runs `repo.teardown` in a worktree that is about to be removed.
import { existsSync } from 'node:fs';
import { shorten } from '../base/text.ts';
import type { Context } from '../change/context.ts';
import { teamContextOf, teamOf, workspaceOf } from '../project/repos.ts';
import { normalId } from '../record/layout.ts';
import { itemIn, type Room } from '../room/room.ts';
import { isApproved, privilegedSettingsOf } from '../team/approval.ts';
import { variablesOf } from '../team/folders.ts';
import { roleNamed } from '../team/team.ts';
import { landCheckoutCommit, type RoomRepo, TRIAL } from '../workspace/layout.ts';
import type { Leftover } from '../workspace/leftovers.ts';
import { lastLine, runScript } from '../workspace/script.ts';
import { isSetUp, scriptEnvironment } from '../workspace/set-up.ts';

/** Whatever goes wrong is only a warning, since nothing may keep a room from being tidied. */
export async function tearDown(
  context: Context,
  room: Room,
  roomRepo: RoomRepo,
  { member, worktree }: Leftover,
): Promise<void> {
  const { home, progress } = context;
  const team = await teamOf(home, room, roomRepo.repo).catch(() => undefined);
  const command = team?.repo.teardown;
  if (!command || !worktree || !existsSync(worktree) || !(await isSetUp(worktree))) return;
  const name = `The teardown \`${shorten(command, 80)}\``;
  const setting = teamContextOf(home, roomRepo.repo);
  if (!isApproved(privilegedSettingsOf(team, setting), setting)) {
    return progress(`warning: ${name} did not run in ${worktree}: ${team.file} is not approved.`);
  }
  const role = roleNamed(team, itemIn(room, normalId(member))?.owner ?? member);
  const env = await scriptEnvironment(workspaceOf(context, roomRepo, team), worktree, {
    role: ownRoleOf(member) ?? role?.name ?? member.toLowerCase(),
    env: variablesOf(role),
  });
  progress(`Tearing down ${worktree}: ${command}`);
  const options = { cwd: worktree, env, timeoutMs: team.repo.gateTimeoutMs, onLine: progress };
  const { ok, ending, tail } = await runScript(command, options);
  if (!ok) progress(`warning: ${name} ${ending} in ${worktree}. ${lastLine(tail)}`.trim());
}

/** The role with which a worktree that is no member's was set up. */
function ownRoleOf(name: string): string | undefined {
  if (name === TRIAL) return 'merge';
  return landCheckoutCommit(name) && 'owner';
}
