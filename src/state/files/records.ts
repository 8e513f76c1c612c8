// What is kept beside a room's records, to change them safely and to list them quickly.
import * as z from 'zod/mini';
import { EMPTY, hasFields } from '../content.ts';
import { jsonFile, textFile } from '../file.ts';

/** The journal: a change that is under way. src/change owns it and the next two. */
export const journalFile = jsonFile(
  'rooms/{room}/intent.json',
  () => {
    const text = z.string();
    const kind = z.enum(['decision', 'warning', 'question', 'answer', 'status', 'join', 'leave']);
    return z.object({
      /** `before` is the hash of the file as it was, and `content` is base64. */
      writes: z.array(z.object({ file: text, before: text, content: text })),
      drafts: z.array(z.object({ from: text, to: text, kind, text })),
      /** The log's last id when the change began. */
      lastId: z.int(),
      at: z.iso.datetime(),
      /** Where to keep the result for a repeat of the same request. */
      reply: z.optional(z.object({ file: text, result: z.optional(z.unknown()) })),
    });
  },
  { fix: "Delete it, and check that the room's last change is complete." },
);

/** The highest number given to each id prefix, so that deleting a record does not free its id. */
export const idsFile = jsonFile(
  'rooms/{room}/ids.json',
  () => z.record(z.string(), z.int()).check(z.refine(hasFields)),
  { durable: false },
);

/** The result of a change that a remote request made. One with no result is marked `done`. */
export const replyFile = jsonFile(
  'rooms/{room}/replies/{request}.json',
  () =>
    z
      .object({ result: z.optional(z.unknown()), done: z.optional(z.literal(true)) })
      .check(z.refine(({ result, done }) => done || result !== undefined)),
  { durable: false },
);

/** Present for each of the owner's cards that rooms left undecided. src/snapshot owns it. */
export const openCardFile = textFile('rooms/{room}/open-cards/{card}', EMPTY, { fix: 'Empty it.' });

/** The parsed records. src/snapshot/index-file.ts owns its format, and checks the rest of it. */
export const recordIndexFile = textFile('rooms/{room}/index/records', /^\{"madeBy":/);
