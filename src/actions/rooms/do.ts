import * as z from 'zod/mini';
import { explain, refuse, refuseOn } from '../../base/errors.ts';
import { shorten } from '../../base/text.ts';
import type { Context } from '../../change/context.ts';
import { finishJob } from '../../merging/job.ts';
import { approvedTeam } from '../../project/approval.ts';
import { findOwnRoom } from '../../project/own-room.ts';
import { reposOf, teamContextOf } from '../../project/repos.ts';
import type { Home } from '../../record/home.ts';
import { slugOf } from '../../record/layout.ts';
import { inactiveObjection } from '../../room/item-rules.ts';
import { loadRoom, roomExists } from '../../room/load.ts';
import { isBuildLocked } from '../../room/room.ts';
import { isApproved, privilegedSettingsOf } from '../../team/approval.ts';
import { readTeam } from '../../team/load.ts';
import type { Team } from '../../team/team.ts';
import { instructionsBelowTop } from '../../workspace/instructions.ts';
import { baseOf } from '../../workspace/integration.ts';
import { askGit } from '../../workspace/refs.ts';
import { findRepo } from '../../workspace/repo.ts';
import { defineAction } from '../action.ts';
import { roomName, text } from '../inputs.ts';
import { addItem } from '../items/add.ts';
import { dropItem } from '../items/drop.ts';
import { spawnWorker } from '../sessions/spawn.ts';
import { newRoom } from './new.ts';

export type Job = {
  room: string;
  id: string;
  /** Whether rooms itself merges the work and asks the owner, because there is no lead. */
  leadless: boolean;
  /** It waits for a slot under the worker cap. */
  queued: boolean;
};

const NAME_WORDS = 3;

export const doJob = defineAction({
  verb: 'do',
  summary: 'Have one small job done: an item and its worker, in one command',
  input: z.object({ text, room: z.optional(roomName) }),
  async run(context, { text: request, room: named }): Promise<Job> {
    const name = named ?? (await findOwnRoom(context));
    if (!name) return inNewRoom(context, request);
    const room = await loadRoom(context.home, name);
    // Asked now, so that a refusal leaves no item behind.
    refuseOn(inactiveObjection(room));
    if (isBuildLocked(room)) {
      refuse(`${name} builds nothing until its PRD is agreed. Run \`rooms prd ${name} review\`.`);
    }
    const team = await approvedTeam(context, room, reposOf(context.home, room)[0]);
    const id = await addRequest(context, name, request, team);
    const started = await start(context, name, id).catch((error) =>
      refuse(
        `${id} is added, but its worker did not start. ${explain(error)} Then run \`rooms spawn ${name} ${id}\`.`,
      ),
    );
    return { ...started, leadless: room.brief.leadless };
  },
});

async function inNewRoom(context: Context, request: string): Promise<Job> {
  const { home, cwd } = context;
  const repo =
    (await findRepo(cwd)) ?? refuse(`${cwd} is not a git repo. Run this in the repo to change.`);
  const name = await freeName(home, request);
  const setting = teamContextOf(home, repo);
  const team = await readTeam(name, setting);
  if (!isApproved(privilegedSettingsOf(team, setting), setting)) {
    refuse(
      `${team.file} is not approved as it now stands. See \`rooms check\`, then add --approve.`,
    );
  }
  // A repo with no commits is refused before a room is made for it.
  await baseOf({ repo, room: name, base: team.repo.base });
  await newRoom(context, {
    name,
    title: titleOf(request),
    repos: [repo],
    goal: request,
    leadless: true,
  });
  const id = await addRequest(context, name, request, team);
  try {
    return { ...(await start(context, name, id)), leadless: true };
  } catch (error) {
    // With nobody to lead it, the room would only keep the repo from getting another.
    await dropItem(context, { room: name, id, why: 'its worker did not start' });
    await finishJob(context, name, 'The worker did not start');
    throw error;
  }
}

function titleOf(request: string): string {
  return shorten(request.trim().split('\n')[0] ?? '', 72);
}

/** The first words of the request, with a number if that is taken. */
async function freeName(home: Home, request: string): Promise<string> {
  const words = slugOf(request)
    .split('-')
    .filter((word) => !/^(a|an|the)?$/.test(word));
  const stem = words.slice(0, NAME_WORDS).join('-') || 'job';
  let name = stem;
  for (let number = 2; await roomExists(home, name); number++) name = `${stem}-${number}`;
  return name;
}

/** The item goes to the team's first role for workers, if it has one. */
async function addRequest(context: Context, room: string, request: string, team: Team) {
  const { id } = await addItem(context, {
    room,
    title: titleOf(request),
    acceptance: [request],
    inputs: [
      'The acceptance line is the whole request. Find the rest in the repo.',
      ...(await folderInputs(context.cwd)),
    ],
    owner: team.roles.find((role) => !role.kind)?.name,
  });
  return id;
}

/** Asked from a folder of a large repo, the request is most likely about that folder. */
async function folderInputs(cwd: string): Promise<string[]> {
  const place = await askGit(cwd, ['rev-parse', '--show-toplevel', '--show-prefix']);
  const [checkout, folder] = place?.replace(/\/$/, '').split('\n') ?? [];
  if (!checkout || !folder) return [];
  const where = `It was asked for in the folder ${folder}, so start there.`;
  return [where, ...instructionsBelowTop(checkout, folder)];
}

async function start(context: Context, room: string, id: string) {
  const { queued } = await spawnWorker(context, { room, item: id });
  return { room, id, queued: Boolean(queued) };
}
