// What is kept for the home as a whole, most of it by the sweeper.
import * as z from 'zod/mini';
import { DOTS, EMPTY, hasFields } from '../content.ts';
import { type Content, jsonFile, textFile } from '../file.ts';

/** The version of the folder's layout. Every command reads it, so it is text and needs no schema. */
export const versionFile = textFile('version', /^[1-9]\d*\n?$/);

/** The state folder may go by any name inside the home, so it ignores itself. */
export const gitignoreFile = textFile('.gitignore', /^\*\r?$/m, {
  fix: 'Replace what it holds with one `*`.',
});

/** Not empty while something has happened that no sweep has looked at. */
export const sweepWantedFile = textFile('sweep/wanted', DOTS);

/** Not empty while the record has changes to commit. It dates from the first of them. */
export const uncommittedFile = textFile('uncommitted', DOTS);

/** Not empty after a commit that failed or was killed, so that it is tried again. */
export const committingFile = textFile('committing', DOTS);

/** Present once tmux has been searched for agents that outlived an earlier state folder. */
export const panesCheckedFile = textFile('panes-checked', EMPTY);

/** Failures of background work, by subject. Absent when there are none. */
export const noticesFile = jsonFile(
  'notices.json',
  () => z.record(z.string(), z.string()).check(z.refine(hasFields)),
  { durable: false },
);

/** A hook must never break a turn, so its failure is kept here for `rooms doctor`. */
export const lastHookErrorFile = textFile('last-hook-error', /^\d{4}-\d\d-\d\dT/);

/** When the owner last looked, which is where the digest starts. */
export const lastLookedFile = jsonFile('last-looked.json', () => z.iso.datetime(), {
  durable: false,
});

export type Notified = Content<typeof notifiedFile>;

/** What the owner has been notified of, and what is still to be sent. */
export const notifiedFile = jsonFile(
  'notified.json',
  () => {
    const [text, number] = [z.string(), z.number()];
    const notification = z.object({
      kind: z.enum([
        'card',
        'prompt',
        'stuck',
        'finished',
        'default_soon',
        'message',
        'review',
        'more',
        'test',
      ]),
      room: z.optional(text),
      title: text,
      body: text,
      urgent: z.boolean(),
    });
    return z.object({
      /** Each of `told` is words with spaces between, and the second is the room's name. */
      memory: z.object({ told: z.array(text), stuckSince: z.record(text, number) }),
      /** The notifications that are still to be sent. */
      errands: z.array(z.object({ notifier: text, notification, tries: number, at: number })),
    });
  },
  { durable: false },
);
