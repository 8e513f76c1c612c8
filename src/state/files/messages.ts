// Each member's place in the room's log, and its bells. src/messages owns these.
import * as z from 'zod/mini';
import { DOTS } from '../content.ts';
import { type Content, jsonFile, textFile } from '../file.ts';

export type Cursor = Content<typeof cursorFile>;

/** How far a member has got in its room's log. */
export const cursorFile = jsonFile(
  'rooms/{room}/cursors/{member}.json',
  () => {
    // Everything up to message `id`, and `parts` parts of the next one that the member hears.
    const position = z.object({ id: z.int(), parts: z.int() });
    return z.object({
      /** Handed to the agent. */
      told: position,
      /** The agent's turn went on afterwards, so its model has seen it. */
      read: position,
      hears: z.enum(['addressed', 'everything']),
      toldAt: z.optional(z.string()),
      readAt: z.optional(z.string()),
    });
  },
  {
    durable: false,
    fix: 'Delete it, and restart that member, which hears no messages until then.',
  },
);

/** Not empty while the member has messages that it has not been told. */
export const bellFile = textFile('rooms/{room}/bells/{member}', DOTS, {
  names: /^[^.]+$/,
  fix: 'Replace what it holds with one dot.',
});

/** Not empty while the member has been told more than it is known to have read. */
export const toldFile = textFile('rooms/{room}/bells/{member}.told', DOTS);

/** The owner has read up to `upTo`, and those in `also`. Present only while one is unread. */
export const ownerReadFile = jsonFile('rooms/{room}/owner-read.json', () =>
  z.object({ upTo: z.int(), also: z.array(z.int()) }),
);

/** What passes between the owner and a lead or worker, from one hook to the next. */
export const exchangeFile = jsonFile(
  'rooms/{room}/exchanges/{member}.json',
  () =>
    z.object({
      /** Messages were handed over in this turn. */
      hadMail: z.boolean(),
      /** The owner's message that this turn's last words will answer. */
      owed: z.optional(z.int()),
      /** The question that the last turn ended on. */
      question: z.optional(z.string()),
    }),
  { durable: false },
);
