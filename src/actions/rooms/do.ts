import * as z from 'zod/mini';
import { explain, refuse, refuseOn } from '../../base/errors.ts';
import { withLock } from '../../base/locks.ts';
import { expandHome } from '../../base/paths.ts';
import { shorten } from '../../base/text.ts';
import type { Context } from '../../change/context.ts';
import { type Issue, readIssue } from '../../github/issue.ts';
import { finishJob } from '../../merging/job.ts';
import { UNTITLED_CHAT } from '../../merging/job-chat.ts';
import { approvedTeam } from '../../project/approval.ts';
import { freeJobName } from '../../project/job-name.ts';
import { earlierStart, noteRequest, roomOfRequest } from '../../project/job-request.ts';
import { oneOfRooms, openRoomsOf } from '../../project/own-room.ts';
import { reposOf, teamContextOf } from '../../project/repos.ts';
import { inactiveObjection } from '../../room/item-rules.ts';
import { loadRoom } from '../../room/load.ts';
import { TITLE_QUOTED_FROM } from '../../room/record.ts';
import { isBuildLocked } from '../../room/room.ts';
import { locks } from '../../state/locks.ts';
import { isApproved, privilegedSettingsOf } from '../../team/approval.ts';
import { readTeam } from '../../team/load.ts';
import type { Team } from '../../team/team.ts';
import { roomOwningFolder } from '../../workspace/checkouts.ts';
import { existingWork, leftBehindOn } from '../../workspace/existing-work.ts';
import { instructionsBelowTop } from '../../workspace/instructions.ts';
import { baseOf } from '../../workspace/integration.ts';
import { askGit } from '../../workspace/refs.ts';
import { findRepo } from '../../workspace/repo.ts';
import { defineAction } from '../action.ts';
import { flag, roomName, text, title } from '../inputs.ts';
import { addItem } from '../items/add.ts';
import { dropItem } from '../items/drop.ts';
import { spawnWorker } from '../sessions/spawn.ts';
import { newRoom } from './new.ts';
import { setFields } from './set.ts';

export type Job = {
  room: string;
  id: string;
  /** Whether rooms itself merges the work and asks the owner, because there is no lead. */
  leadless: boolean;
  /** It is an item of a room that was open already, and lands with that room's other work. */
  added: boolean;
  /** It waits for a slot under a cap on workers. */
  queued: boolean;
  /** The quota that keeps it queued, in words. */
  heldBy?: string;
  /** What its worker needs a person for before it can begin, such as the trust dialog. */
  stoppedAt?: string;
};

const jobInput = z.object({
  /** Only a chat or an issue may have none. */
  text: z.optional(text),
  /** The owner talks to its worker, and says when the work is finished. */
  chat: flag,
  /** The number or address of a GitHub issue, which the work's pull request closes. */
  issue: z.optional(title),
  /** A folder in the repo to change. Left out: the current one. */
  repo: z.optional(z.string().check(z.minLength(1))),
  /** The open room to add it to. */
  room: z.optional(roomName),
  /** It gets a room of its own even where a led room is open. */
  apart: flag,
  /** A branch whose work it starts from, and lands with its own. */
  from: z.optional(title),
});
type JobInput = Omit<z.output<typeof jobInput>, 'issue'> & { issue?: Issue };

export const doJob = defineAction({
  verb: 'do',
  summary: 'Have one small job done: an item and its worker, in one command',
  input: jobInput,
  async run(caller, typed): Promise<Job> {
    const cwd = expandHome(typed.repo ?? '.', caller.home.user, caller.cwd);
    const context = { ...caller, cwd };
    const issue = typed.issue
      ? await readIssue(caller.home, await findRepo(cwd), typed.issue)
      : undefined;
    const input = { ...typed, issue };
    if (!input.text && !input.chat && !issue) refuse('Say what to do: rooms do "<text>".', 'usage');
    const isApart = input.apart || input.chat || input.from !== undefined;
    if (input.room && isApart) {
      refuse(
        'With --apart, --chat or --from a job has a room of its own. Leave out --room.',
        'usage',
      );
    }
    const room = isApart ? undefined : (input.room ?? (await ledRoomFor(context, input)));
    return room ? inOpenRoom(context, room, input) : inNewRoom(context, input);
  },
});

async function ledRoomFor({ home, actor, cwd }: Context, input: JobInput) {
  if ('room' in actor && !input.repo) return actor.room;
  const repo = await findRepo(cwd);
  const rooms = repo ? (await openRoomsOf(home, repo)).led : [];
  if (!repo || rooms.length < 2) return rooms[0];
  return (
    (await roomOwningFolder(repo, rooms, cwd)) ??
    refuse(`This could go to ${oneOfRooms(rooms)}. Name one with --room, or add --apart.`)
  );
}

async function inOpenRoom(context: Context, name: string, input: JobInput): Promise<Job> {
  const room = await loadRoom(context.home, name);
  const locked = `${name} builds nothing until its PRD is agreed. Run \`rooms prd ${name} review\`.`;
  // Asked now, so that a refusal leaves no item behind.
  const objection = inactiveObjection(room) ?? (isBuildLocked(room) ? locked : undefined);
  refuseOn(objection && `${objection} For a job of its own, add --apart.`);
  const repos = reposOf(context.home, room);
  const here = repos.length > 1 ? await findRepo(context.cwd) : undefined;
  const repo = repos.find((each) => each === here);
  const team = await approvedTeam(context, room, repo ?? repos[0]);
  const id = await addRequest(context, name, input, team);
  const started = await start(context, { room: name, item: id, repo }).catch((error) =>
    refuse(
      `${id} is added, but its worker did not start. ${explain(error)} Then run \`rooms spawn ${name} ${id}\`.`,
    ),
  );
  return { ...started, leadless: room.brief.leadless, added: true };
}

/** A repeated request carries on in the room that it made, from wherever it was cut off. */
async function inNewRoom({ requestId, ...context }: Context, input: JobInput): Promise<Job> {
  const { home, cwd } = context;
  const repo =
    (await findRepo(cwd)) ??
    refuse(`${cwd} is not a git repo. Run this in the repo to change, or name it with --repo.`);
  const title = titleOf(input);
  const likelyName = await freeJobName(home, title);
  const setting = teamContextOf(home, repo);
  const team = await readTeam(likelyName, setting);
  if (!isApproved(privilegedSettingsOf(team, setting), setting)) {
    refuse(
      `${team.file} is not approved as it now stands. See \`rooms check\`, then add --approve.`,
    );
  }
  // A repo with no commits, or without that branch, is refused before a room is made for it.
  const base = await baseOf({ repo, room: likelyName, base: team.repo.base });
  const from = input.from && (await existingWork(repo, input.from, base));
  const leftBehind = input.from && (await leftBehindOn(repo, input.from));
  if (leftBehind) context.progress(`warning: ${leftBehind}`);

  const makeRoom = async () => {
    const earlier = requestId && (await roomOfRequest(home, requestId));
    if (earlier) return earlier;
    const name = await freeJobName(home, title);
    await newRoom(context, { name, title, repos: [repo], goal: input.text, leadless: true });
    if (requestId) noteRequest(home, name, requestId);
    const fields = titleMark(input);
    if (fields) await setFields(context, { room: name, id: 'BRIEF', fields });
    return name;
  };
  const room = await withLock(locks.jobName(home), makeRoom, Number.POSITIVE_INFINITY);
  const [item] = (await loadRoom(home, room)).items;
  const begun = item && earlierStart(home, room, item);
  if (begun) return { room, id: item.id, ...begun, leadless: true, added: false };
  const id = item?.id ?? (await addRequest(context, room, input, team));
  try {
    const started = await start(context, { room, item: id, base: from });
    return { ...started, leadless: true, added: false };
  } catch (error) {
    // Nobody leads the room, so nobody would try again or close it.
    await dropItem(context, { room, id, why: 'its worker did not start' });
    await finishJob(context, room, 'The worker did not start');
    throw error;
  }
}

function titleOf({ text, issue }: JobInput): string {
  return shorten((text ?? issue?.title ?? UNTITLED_CHAT).trim().split('\n')[0] ?? '', 72);
}

function titleMark({ text, issue }: JobInput): Record<string, string> | undefined {
  return issue && text === undefined ? { [TITLE_QUOTED_FROM]: issue.url } : undefined;
}

/** The item goes to the team's first role for workers, if it has one. */
async function addRequest(context: Context, room: string, input: JobInput, team: Team) {
  const { chat, from, issue } = input;
  const text = input.text ?? (issue && `Resolve ${issue.url}, which the Inputs quote.`);
  const { id } = await addItem(context, {
    room,
    title: titleOf(input),
    acceptance: text ? [text] : [],
    inputs: [
      chat
        ? 'What the owner says in the chat.'
        : 'The acceptance line is the whole request. Find the rest in the repo.',
      ...(issue ? [issue.quoted] : []),
      ...(from ? [`Your branch starts from ${from}, whose commits land with yours.`] : []),
      ...(await folderInputs(context.cwd)),
    ],
    owner: team.roles.find((role) => !role.kind)?.name,
  });
  if (chat) await setFields(context, { room, id, fields: { kind: 'chat' } });
  if (issue)
    await setFields(context, { room, id, fields: { issue: issue.url, ...titleMark(input) } });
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

async function start(context: Context, input: Parameters<typeof spawnWorker>[1]) {
  const { queued, needsPerson, waitingFor } = await spawnWorker(context, input);
  const stoppedAt = needsPerson ? waitingFor : undefined;
  const heldBy = queued ? waitingFor : undefined;
  return { room: input.room, id: input.item, queued: Boolean(queued), heldBy, stoppedAt };
}
