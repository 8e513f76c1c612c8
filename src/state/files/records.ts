// What is kept beside a room's records, to change them safely and to list them quickly.
import * as z from 'zod/mini';
import { EMPTY, hasFields } from '../content.ts';
import { jsonFile, textFile } from '../file.ts';

/** A record that holds work for the owner, as rooms last accepted it. `content` is base64. */
export type HeldCopy = { file: string; content: string };
export type HeldCopies = Record<string, HeldCopy>;
/** By id. `null` is a record that holds nothing any more. */
export type HeldChanges = Record<string, HeldCopy | null>;

const heldCopy = () => z.object({ file: z.string(), content: z.string() });
const heldCopies = () => z.object({ copies: z.record(z.string(), heldCopy()) });

/** src/room/held-copies.ts owns this and the next. */
export const heldFile = jsonFile('rooms/{room}/held.json', heldCopies, { durable: false });

/** The same, kept with the record so that it outlives the state folder. */
export const heldBackupFile = jsonFile('{room}/.held.json', heldCopies, {
  durable: false,
  root: ({ root }) => root,
});

/** The journal: a change that is under way. src/change owns it and the next two. */
export const journalFile = jsonFile(
  'rooms/{room}/intent.json',
  () => {
    const text = z.string();
    const kind = z.enum(['decision', 'warning', 'question', 'answer', 'status', 'join', 'leave']);
    return z.object({
      /** `before` is the hash of the file as it was, and `content` is base64. */
      writes: z.array(
        z.object({ file: text, before: text, content: text, isRemoval: z.optional(z.boolean()) }),
      ),
      held: z.optional(z.record(text, z.nullable(heldCopy()))),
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

/** Present for each of the owner's cards that version 0.1.0 left undecided. src/snapshot owns it. */
export const openCardFile = textFile('rooms/{room}/open-cards/{card}', EMPTY, { fix: 'Empty it.' });

/** The versions of the latest records that commands wrote, one on each line. */
export const writtenFile = textFile('rooms/{room}/written', /^[0-9a-f\n]*$/);

/** The room at the last sweep. src/sweep/hand-edits.ts owns it. */
export const lastSweptFile = jsonFile(
  'rooms/{room}/last-swept.json',
  () =>
    z.object({
      /** By id. Finished items are left out. */
      versions: z.record(z.string(), z.string()),
      startable: z.array(z.string()),
      unusable: z.array(z.string()),
      lastMessageId: z.int(),
    }),
  { durable: false },
);

/** The parsed records. src/snapshot/index-file.ts owns its format, and checks the rest of it. */
export const recordIndexFile = textFile('rooms/{room}/index/records', /^\{"madeBy":/);
