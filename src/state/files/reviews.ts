// The owner's reviews of diffs. src/actions/merging/review-comments.ts owns these.
import * as z from 'zod/mini';
import { type Content, jsonFile } from '../file.ts';

export type SavedReview = Content<typeof reviewFile>;
export type ReviewComment = SavedReview['comments'][number];

export const commentSchema = () =>
  z.object({
    id: z.string(),
    path: z.string(),
    /** The numbers of the first and last line, which are 0 for a comment on the whole file. */
    lines: z.tuple([z.int(), z.int()]),
    /** Those lines as the patch has them, each starting with `+`, `-` or a space. */
    quote: z.array(z.string()),
    text: z.string(),
  });

/** The subject is an item, or what lands in one repo, so a review outlives each land card. */
export const reviewFile = jsonFile('rooms/{room}/reviews/{subject}.json', () =>
  z.object({
    /** Not yet sent. */
    comments: z.array(commentSchema()),
    viewed: z.array(z.object({ path: z.string(), version: z.string() })),
    /** The commits that were compared when the owner last gave a verdict, and what they said. */
    last: z.optional(
      z.object({
        range: z.tuple([z.string(), z.string()]),
        comments: z.array(commentSchema()),
        /** How often the subject had landed by then. What follows a landing is new work. */
        landings: z.int(),
      }),
    ),
  }),
);
