// The owner's comments and viewed marks on a diff, and the verdict that ends a review.
import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import type { Context } from '../../change/context.ts';
import { landingsOf } from '../../merging/review-subject.ts';
import { reviewText } from '../../merging/review-text.ts';
import { findWork } from '../../project/repos.ts';
import { isUndecided } from '../../room/card.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { asKind, loadRoom, recordIn } from '../../room/load.ts';
import type { Room } from '../../room/room.ts';
import { commentSchema, reviewFile, type SavedReview } from '../../state/files/reviews.ts';
import { isCommitId } from '../../workspace/refs.ts';
import { defineAction } from '../action.ts';
import { answerCard } from '../cards/answer.ts';
import { MAX_TEXT_LENGTH, note, recordId, roomName } from '../inputs.ts';
import { tell } from '../rooms/tell.ts';
import { reviewItem } from './review.ts';

type Address = { room: string; subject: string };

/** `receipt_id` follows the message to its reader, where it is known. */
export type ReviewSent = { summary: string; receipt_id?: string };

const address = { room: roomName, subject: z.string().check(z.regex(/^[\w-]{1,40}$/)) };
const commit = z.string().check(z.refine(isCommitId, 'must be a commit'));
const range = z.tuple([commit, commit]);

export const markReview = defineAction({
  verb: 'dashboard review',
  summary: 'Save or delete a comment on a diff, or mark a file as viewed',
  input: z.object({
    ...address,
    /** Takes the place of the one with its id. */
    comment: z.optional(commentSchema()),
    deleteComment: z.optional(z.string()),
    /** Without a version, the mark is taken off. */
    viewed: z.optional(z.object({ path: z.string(), version: z.optional(z.string()) })),
  }),
  run: async (context, { comment, deleteComment, viewed, ...where }) =>
    update(context, where, (saved) => {
      const gone = [comment?.id, deleteComment];
      saved.comments = saved.comments.filter(({ id }) => !gone.includes(id)).concat(comment ?? []);
      if (comment) requireSendable(reviewText(saved.comments, '', '0000000'));
      saved.viewed = saved.viewed.filter(({ path }) => path !== viewed?.path);
      if (viewed?.version) saved.viewed.push({ path: viewed.path, version: viewed.version });
    }),
});

export const sendReview = defineAction({
  verb: 'dashboard review',
  summary: 'Send the saved comments back as one review',
  input: z.object({
    ...address,
    id: z.optional(recordId),
    range,
    summary: note,
    /** The version of the land card that was seen. */
    ifMatch: z.optional(z.string()),
  }),
  async run(context, input): Promise<ReviewSent> {
    const { comments = [] } = reviewFile(context.home, input.room, input.subject).read() ?? {};
    const text = reviewText(comments, input.summary?.trim() ?? '', input.range[1]);
    if (!text) refuse('The review is empty. Comment on a line, or say what should change.');
    requireSendable(text);
    const room = await loadRoom(context.home, input.room);
    const sent = await deliver(context, room, input, text);
    update(context, input, (saved) => {
      saved.comments = saved.comments.filter(({ id }) => !comments.some((it) => it.id === id));
      saved.last = { range: input.range, comments, landings: landingsOf(room, input.subject) };
    });
    return sent;
  },
});

export const acceptReviewed = defineAction({
  verb: 'dashboard review',
  summary: 'Accept an item, unless it has commits that the review did not show',
  input: z.object({ ...address, id: recordId, range }),
  async run(context, input): Promise<ReviewSent> {
    const { id } = input;
    const room = await loadRoom(context.home, input.room);
    const work = await findWork(context.home, room, asKind(recordIn(room, id), 'item'));
    if (work?.commit !== input.range[1]) {
      refuse(`${id} has changed since you opened its diff. Open it again.`, 'changed');
    }
    const { summary } = await reviewItem(context, { room: room.name, id, accept: true });
    update(context, input, (saved) => {
      saved.last = { range: input.range, comments: [], landings: landingsOf(room, input.subject) };
    });
    return { summary };
  },
});

/** Work that waits for a verdict is sent back. About any other, the review is a message. */
async function deliver(
  context: Context,
  room: Room,
  { id, ifMatch }: { id?: string; ifMatch?: string },
  text: string,
): Promise<ReviewSent> {
  const { name } = room;
  refuseOn(closedObjection(room));
  const record = id ? recordIn(room, id) : undefined;
  if (record?.kind === 'card') {
    const no = { room: name, id: record.id, choice: 'b', note: text, ifMatch };
    const outcome = isUndecided(record) ? await answerCard(context, no) : undefined;
    if (!outcome || outcome.already) {
      refuse(`${id} is no longer open. Open the room's diff, which has your comments.`, 'changed');
    }
    return { summary: `${id} is sent back.`, receipt_id: outcome.receipt_id };
  }
  if (record?.kind === 'item' && ['review', 'done'].includes(record.state)) {
    return reviewItem(context, { room: name, id: record.id, changes: text });
  }
  const { to, receipt_id } = await tell(context, { room: name, to: id, text });
  return { summary: `The review is sent to ${to}.`, receipt_id };
}

function requireSendable({ length }: string): void {
  if (length <= MAX_TEXT_LENGTH) return;
  refuse(`A review holds ${MAX_TEXT_LENGTH} characters with its code. Shorten it, or send two.`);
}

/** Reads and writes in one step, so that marks are saved in the order in which they were made. */
function update(
  { home }: Context,
  { room, subject }: Address,
  edit: (saved: SavedReview) => void,
): SavedReview {
  const file = reviewFile(home, room, subject);
  const saved = file.read() ?? { comments: [], viewed: [] };
  edit(saved);
  file.write(saved);
  return saved;
}
