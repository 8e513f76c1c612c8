import * as z from 'zod/mini';
import { isJob } from '../../merging/job-questions.ts';
import { currentLandCard } from '../../merging/job-reopened.ts';
import { landingsOf, subjectOf } from '../../merging/review-subject.ts';
import { isUndecided, versionOf } from '../../room/card.ts';
import type { Item } from '../../room/item.ts';
import { loadRoom, recordIn } from '../../room/load.ts';
import type { AnyRecord } from '../../room/parse-record.ts';
import type { Room } from '../../room/room.ts';
import { reviewFile, type SavedReview } from '../../state/files/reviews.ts';
import {
  type Diff,
  diffOf,
  type FileVersion,
  type Range,
  versionsIn,
} from '../../workspace/diff.ts';
import { type Rework, reworkSince } from '../../workspace/rework.ts';
import { defineAction } from '../action.ts';
import { recordId, roomName } from '../inputs.ts';
import { type Changes, compare } from './diff.ts';

/** `versions` has an entry for each of `files`, in the same order. */
export type VersionedDiff = Diff & { range: Range; versions: FileVersion[] };

export type ReviewMaterial = {
  room: string;
  /** The item or land card that gets the verdict. A room's whole diff has none. */
  id?: string;
  /** The version of the land card, if it is one. */
  cardVersion?: string;
  /** What the review is saved under. */
  subject: string;
  repo: string;
  whole: Changes & VersionedDiff;
  /** What has changed since the last verdict, if the work has moved on. */
  rework?: VersionedDiff & Rework;
  saved: SavedReview;
};

export const readReview = defineAction({
  verb: 'dashboard review',
  summary: "Read a diff with the owner's comments, and what changed since their last review",
  input: z.object({ room: roomName, id: z.optional(recordId) }),
  async run(context, { room: name, id }): Promise<ReviewMaterial> {
    const { home } = context;
    const room = await loadRoom(home, name);
    const record = reviewedRecord(room, id);
    const { repo, range, changes } = await compare(context, room, record);
    const item = record?.kind === 'item' ? record : onlyItemOfJob(room);
    const subject = subjectOf(item, repo);
    const saved = reviewFile(home, name, subject).read() ?? { comments: [], viewed: [] };
    if (saved.last?.landings !== landingsOf(room, subject)) saved.last = undefined;
    const [versions, rework] = await Promise.all([
      versionsIn(repo, range),
      saved.last && reworkOf(repo, saved.last.range, range),
    ]);
    return {
      ...{ room: name, id: record?.id, subject, repo, rework, saved },
      cardVersion: record?.kind === 'card' ? versionOf(record.doc) : undefined,
      whole: { ...changes, range, versions },
    };
  },
});

function onlyItemOfJob(room: Room): Item | undefined {
  return isJob(room) && room.items.length === 1 ? room.items[0] : undefined;
}

/** A job, its item and its land card are one piece of work, and the card decides on it. */
function reviewedRecord(room: Room, id: string | undefined): AnyRecord | undefined {
  const named = id ? recordIn(room, id) : undefined;
  const item = onlyItemOfJob(room);
  if (!item || (named && named.id !== item.id)) return named;
  const card = currentLandCard(room);
  return item.merged && card && isUndecided(card) ? card : item;
}

async function reworkOf(
  repo: string,
  reviewed: Range,
  now: Range,
): Promise<ReviewMaterial['rework']> {
  const rework = reviewed[1] === now[1] ? undefined : await reworkSince(repo, reviewed, now);
  if (!rework) return undefined;
  const { range } = rework;
  const [diff, versions] = await Promise.all([diffOf(repo, range), versionsIn(repo, range)]);
  return { ...diff, ...rework, versions };
}
