// Gates, conflicts and worktrees. src/workspace owns these, and src/merging the count of blocks.
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Paths } from '../../base/paths.ts';
import { type Content, jsonFile, jsonFormat, StateFile } from '../file.ts';

export type RunningGate = Content<typeof runningGateFile>;

/** A gate's progress. It counts only while the gate's lock is held. */
export const runningGateFile = jsonFile(
  'rooms/{room}/gates/{run}',
  () =>
    z.object({
      /** Whose work it checks: an item id, a seat's name, or `int` for a sync or a landing. */
      member: z.string(),
      /** Whether it runs at the end of an agent's turn or in the merge queue. */
      stage: z.enum(['turn', 'merge']),
      command: z.string(),
      startedAt: z.string(),
      /** The latest line of its output. */
      lastLine: z.string(),
    }),
  { durable: false },
);

/** A hash of the content with which a worktree last passed the gate. */
export const gatePassedFile = jsonFile('rooms/{room}/passed/{worktree}', () => z.string(), {
  durable: false,
});

/** How many turns in a row a failed gate has kept the member from ending. */
export const gateBlocksFile = jsonFile('rooms/{room}/blocks/{member}', () => z.int(), {
  durable: false,
});

export type RoomChoices = Content<typeof roomChoicesFile>;

/** What the owner chose for a room. One from an earlier version has none until it is used. */
export const roomChoicesFile = jsonFile('rooms/{room}/choices.json', () =>
  z.object({
    /** Branches that rooms did not make, and that the room may merge into. */
    branches: z.array(z.string()),
    /** Each is a repo, a space, and a branch that the room made there for `code:`. */
    madeBranches: z.array(z.string()),
    /** The digests of settings with which the room's team file may replace the repo's. */
    teams: z.array(z.string()),
    /** The repos that the room began with, and those that the owner has named since. */
    repos: z.optional(z.array(z.string())),
  }),
);

export type Radar = Content<typeof radarFile>;

/** The last scan for conflicts between running items. */
export const radarFile = jsonFile('rooms/{room}/radar.json', () => {
  const texts = z.array(z.string());
  return z.object({
    conflicts: z.array(z.object({ items: z.tuple([z.string(), z.string()]), files: texts })),
    /** The files that conflict, or that changed, for each pair of commits last looked at. */
    seen: z.record(z.string(), texts),
    /** The pairs of items that the lead has heard of. */
    told: texts,
  });
});

export type Approvals = Content<typeof approvalsFile>;

/** What the owner has said yes to in one repo. */
export const approvalsFile = jsonFile('landings/{repo}.json', () =>
  z.object({
    /** The yeses that have not landed, oldest first, with the commits that the owner saw. */
    waiting: z.array(
      z.object({ room: z.string(), card: z.string(), commit: z.string(), baseCommit: z.string() }),
    ),
    /** The latest commits that landings put on a base. */
    landed: z.array(z.string()),
  }),
);

/** The first port of each worktree's block. */
export const portsFile = jsonFile(
  'ports.json',
  () => z.object({ blocks: z.array(z.object({ worktree: z.string(), base: z.int() })) }),
  { durable: false },
);

/** The last scan for done items whose work is on neither branch. */
export const unmergedFile = jsonFile(
  'rooms/{room}/unmerged.json',
  () =>
    z.object({
      /** A hash of the branches and items that it went by. */
      seen: z.string(),
      items: z.array(z.object({ id: z.string(), merged: z.string() })),
    }),
  { durable: false },
);

const setUpFormat = jsonFormat(() =>
  z.object({
    commit: z.string(),
    /** The bootstrap command and the copy list that were used. */
    recipe: z.string(),
    /** Whether it left files that git does not ignore, which cleaning the worktree removes. */
    leftFiles: z.boolean(),
  }),
);

/** Says that a worktree is set up. It is in the worktree's git folder, so that it goes with it. */
export function setUpFile(gitFolder: string) {
  return new StateFile(join(gitFolder, 'rooms-set-up'), setUpFormat, { durable: false });
}

const movingFormat = jsonFormat(() => z.object({ from: z.string(), to: z.string() }));

/** Says that a checkout's files are being taken from one commit to another. */
export function movingFile(gitFolder: string) {
  return new StateFile(join(gitFolder, 'rooms-moving'), movingFormat, {});
}

/** A member's own temporary folder. Nothing in it is checked. */
export function scratchPath(paths: Paths, room: string, member: string): string {
  return join(paths.state, 'rooms', room, 'scratch', member.toLowerCase());
}

/** The tickets of `rooms exclusive`: locks, each with its command line beside it. */
export function ticketsFolder(paths: Paths): string {
  return join(paths.state, 'exclusive');
}
