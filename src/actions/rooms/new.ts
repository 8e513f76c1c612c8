import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { explain, RoomsError, refuse } from '../../base/errors.ts';
import { writeAtomically } from '../../base/files.ts';
import { withLock } from '../../base/locks.ts';
import { expandHome } from '../../base/paths.ts';
import { type Change, changeFolder } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { initHome } from '../../change/home-repo.ts';
import { readIssue } from '../../github/issue.ts';
import { chooseFirstBase } from '../../launch/first-base.ts';
import { forgetRoom } from '../../launch/forget-room.ts';
import { BESIDE_HINT, requireFreeRepos } from '../../project/own-room.ts';
import { roomRepoOf, teamOf } from '../../project/repos.ts';
import { noteNewRoom } from '../../project/room-team.ts';
import type { Document } from '../../record/document.ts';
import { isRoomName, slugOf } from '../../record/layout.ts';
import { loadRoom, roomExists } from '../../room/load.ts';
import { TITLE_QUOTED_FROM } from '../../room/record.ts';
import { briefTemplate, nowTemplate, prdTemplate } from '../../room/templates.ts';
import { locks } from '../../state/locks.ts';
import { findRepo, repoOf } from '../../workspace/repo.ts';
import { defineAction } from '../action.ts';
import { flag, note, roomName, title } from '../inputs.ts';
import { adoptLead } from '../sessions/adopt.ts';
import { startLead } from '../sessions/lead.ts';

/** `lead` is a sentence on who leads it. */
type NewRoom = { room: string; path: string; repos: string[]; lead?: string };

export const newRoom = defineAction({
  verb: 'new',
  summary: 'Make a room',
  input: z.object({
    name: roomName,
    /** Left out: the issue's. */
    title: z.optional(title),
    /** The number or address of a GitHub issue, which the room's pull request closes. */
    issue: z.optional(title),
    /** Left out: the current repo. Empty: a room for talk alone. */
    repos: z.optional(z.array(z.string().check(z.minLength(1)))),
    goal: note,
    feature: flag,
    /** The lead's conversation id. */
    session: z.optional(z.string()),
    /** Start a lead, rather than have the calling conversation lead. */
    start: flag,
    /** Nobody takes the lead yet. */
    vacant: flag,
    /** A job: rooms itself does what a lead would. */
    leadless: flag,
    /** Open it even though the repo has a led room. */
    beside: flag,
    /** A team file to copy in. */
    team: z.optional(z.string()),
  }),
  async run(context, input): Promise<NewRoom> {
    const { home } = context;
    const { name } = input;
    if (!isRoomName(name)) {
      const example = slugOf(name) || 'shop';
      refuse(`A room's name has only a-z, 0-9 and dashes. Try "${example}".`, 'usage');
    }
    const repos = await reposFor(context, input.repos);
    const issue = input.issue ? await readIssue(home, repos[0], input.issue) : undefined;
    const title = input.title ?? issue?.title ?? refuse('Give the room a title.', 'usage');
    const goal = [input.goal, issue?.quoted].filter(Boolean).join('\n\n');
    const teamFiles = input.team ? await readTeam(context, input.team) : [];
    await initHome(home);
    const exclusive = input.leadless || input.beside ? [] : repos;
    const requireFree = () => requireFreeRepos(home, exclusive, name, BESIDE_HINT);

    const writeRecords = () =>
      changeFolder(context, name, async (change) => {
        if (await roomExists(home, name)) refuse(`The room ${name} exists. Choose another name.`);
        await requireFree();
        for (const [file, content] of teamFiles) {
          writeAtomically(join(home.root, name, file), content);
        }

        const lead = input.leadless ? { lead: 'none' } : undefined;
        const doc = briefTemplate(title, repos, {
          lead_session: input.session ?? '',
          ...lead,
          ...(issue && { issue: issue.url }),
          ...(issue && !input.title && { [TITLE_QUOTED_FROM]: issue.url }),
        });
        if (goal) doc.setSection('Goal', goal);
        change.save({ file: 'BRIEF.md', doc });
        await saveIfAbsent(change, 'now-head.md', nowTemplate(change.at));
        if (input.feature) await saveIfAbsent(change, 'PRD.md', prdTemplate(title));
      });
    await withLock(locks.newRoom(home, name), async () => {
      if (!(await roomExists(home, name))) {
        // Checked here too, so that nothing is cleared away for a room that is then refused.
        await requireFree();
        await forgetRoom(context, name, repos);
      }
      await withLock(locks.home(home), writeRecords);
      const isOwnersTeam = Boolean(input.team) && context.actor.kind === 'owner';
      await noteNewRoom(context, name, { repos, isOwnersTeam });
    });
    // A job's worker starts at once, which does the same.
    if (!input.leadless) await lookAtBases(context, name, repos);
    const lead =
      input.vacant || input.leadless ? undefined : await leadNewRoom(context, name, input);
    return { room: name, path: join(home.root, name), repos, lead };
  },
});

async function lookAtBases(context: Context, name: string, repos: string[]): Promise<void> {
  const room = await loadRoom(context.home, name);
  for (const repo of repos) {
    try {
      const team = await teamOf(context.home, room, repo);
      await chooseFirstBase(context, roomRepoOf(room, repo, team), team);
    } catch (error) {
      // A room may be made before its repo has commits, or its team file is right.
      if (!(error instanceof RoomsError)) throw error;
    }
  }
}

/** The folder may hold what someone wrote ahead of the room, such as its PRD. */
async function saveIfAbsent(change: Change, file: string, doc: Document): Promise<void> {
  const existing = await change.context.home.storageBackend.read(`${change.name}/${file}`, 0);
  if (!existing) change.save({ file, doc });
}

async function reposFor({ cwd, home }: Context, typed: string[] | undefined): Promise<string[]> {
  if (typed) {
    const repos = await Promise.all(typed.map((path) => repoOf(expandHome(path, home.user, cwd))));
    return [...new Set(repos)];
  }
  const fix = 'Run this inside one, name one with --repo, or use --no-repo for a room for talk.';
  return [(await findRepo(cwd)) ?? refuse(`${cwd} is not a git repo. ${fix}`)];
}

async function readTeam({ cwd, home }: Context, file: string) {
  const { bundleTeam } = await import('../../team/bundle.ts');
  return bundleTeam(resolve(cwd, file), home);
}

/**
 * Gives a new room its lead: one started for it, a named conversation, or the caller's own.
 * @returns A sentence on who leads it.
 */
async function leadNewRoom(
  context: Context,
  room: string,
  { session, start }: { session?: string; start?: boolean },
): Promise<string> {
  const { actor } = context;
  const chat = `\`rooms chat ${room}\``;
  if (start) {
    const { needsPerson, waitingFor } = await startLead(context, { room }).catch((error) =>
      refuse(`The room is made, but its lead did not start. ${explain(error)} Then run ${chat}.`),
    );
    if (needsPerson) return `Its lead is stopped at ${waitingFor}. Answer it in ${chat}.`;
    return `Its lead is at work. Watch with \`rooms\`, or talk to it with ${chat}.`;
  }
  const conversation = session ?? ('conversation' in actor ? actor.conversation : undefined);
  if (!conversation) return `Start its lead with ${chat}.`;
  try {
    const { warning } = await adoptLead(context, { room, conversation });
    return [`${session ? 'That' : 'This'} conversation leads it.`, warning]
      .filter(Boolean)
      .join(' ');
  } catch (error) {
    return `It has no lead yet. ${explain(error)}`;
  }
}
