// What follows a repo to its new path, once the brief names that path.
import { existsSync } from 'node:fs';
import { noneIfFailed } from '../base/git.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { approve, isApproved, privilegedSettingsOf } from '../team/approval.ts';
import { keepSetup, keptSetup } from '../team/repo-setup.ts';
import { checkoutsOf } from '../workspace/checkouts.ts';
import { reposOf, teamContextOf, teamOf } from './repos.ts';
import { markInForce } from './room-team.ts';

/** A repo has moved when a new path takes the place of one that no longer exists. */
export async function followMovedRepos(context: Context, before: Room, after: Room): Promise<void> {
  const { home, actor } = context;
  const earlier = reposOf(home, before);
  for (const [index, to] of reposOf(home, after).entries()) {
    const from = earlier[index];
    if (!from || existsSync(from) || earlier.includes(to)) continue;
    // Listing the worktrees repairs them, before git prunes their records.
    await checkoutsOf(to).catch(noneIfFailed);
    // Only the owner can vouch that the same commands run the same code there.
    if (actor.kind === 'owner') await carryAnswers(home, after, from, to);
  }
}

/** The owner's answers are kept by the repo's path, so without this the gate would be lost. */
async function carryAnswers(home: Home, room: Room, from: string, to: string): Promise<void> {
  const setup = keptSetup(home, from);
  if (setup && !keptSetup(home, to)) keepSetup(home, to, setup);
  const team = await teamOf(home, room, to).catch(() => undefined);
  if (!team) return;
  const setting = teamContextOf(home, to);
  const privileged = privilegedSettingsOf(team, setting);
  if (privileged.lines.length === 0 || !isApproved(privileged, { ...setting, repo: from })) return;
  approve(privileged, setting);
  markInForce(room.name, team, setting);
}
