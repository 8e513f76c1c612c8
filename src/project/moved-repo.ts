// What follows a repo to its new path, once the brief names that path.
import { existsSync } from 'node:fs';
import { refuse } from '../base/errors.ts';
import { noneIfFailed } from '../base/git.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { roomChoicesFile } from '../state/files/workspace.ts';
import { approve, isApproved, privilegedSettingsOf } from '../team/approval.ts';
import { keepSetup, keptSetup } from '../team/repo-setup.ts';
import type { Team } from '../team/team.ts';
import { checkoutsOf } from '../workspace/checkouts.ts';
import { addChoice } from './choices.ts';
import { reposOf, teamContextOf, teamOf } from './repos.ts';
import { markInForce } from './room-team.ts';
import { askForSetup } from './setup-card.ts';

/** A repo has moved when a new path takes the place of one that no longer exists. */
export async function followMovedRepos(context: Context, before: Room, after: Room): Promise<void> {
  const { home, actor } = context;
  const earlier = reposOf(home, before);
  for (const [index, to] of reposOf(home, after).entries()) {
    if (actor.kind === 'owner' && !earlier.includes(to)) addChoice(home, after.name, 'repos', to);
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

/**
 * An agent or a hand edit may put another path in the place of a repo with a confirmed gate. Work
 * there would go unchecked, so it waits until the owner says whether the same commands apply.
 */
export async function requireCarriedSetup(
  context: Context,
  room: Room,
  repo: string,
  team: Team,
): Promise<void> {
  const { home } = context;
  const chosen = roomChoicesFile(home, room.name).read()?.repos ?? [];
  if (chosen.includes(repo) || keptSetup(home, repo)) return;
  const present = reposOf(home, room).filter((path) => existsSync(path));
  for (const from of chosen.filter((path) => !present.includes(path)).reverse()) {
    const setup = keptSetup(home, from) ?? {};
    const lost = (['gate', 'bootstrap'] as const).find((key) => setup[key] && !team.repo[key]);
    if (!lost) continue;
    const id = await askForSetup(context, room.name, repo, setup);
    refuse(
      `${repo} has taken the place of ${from}, whose ${lost} is not confirmed for the new path. The owner can answer ${id}.`,
    );
  }
}
