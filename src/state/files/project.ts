// What the owner has approved, and has been warned of. src/team and src/project own these.
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { EMPTY } from '../content.ts';
import { type Content, jsonFile, textFile } from '../file.ts';

/** An approved team file. It is kept beside the config, where a sandboxed agent cannot write. */
export const approvalFile = jsonFile(
  'approved/{hash}.json',
  () =>
    z.object({ approved: z.string(), repo: z.optional(z.string()), lines: z.array(z.string()) }),
  {
    root: ({ configFile }) => dirname(configFile),
    mode: 0o600,
    fix: 'Delete it, and approve the team file again with `rooms check <room> --approve`.',
  },
);

/** The owner's answer to `rooms setup`. It is an approval too, so it is kept with those. */
export const repoSetupFile = jsonFile(
  'repos/{hash}.json',
  () =>
    z.object({
      answered: z.string(),
      repo: z.string(),
      bootstrap: z.optional(z.string()),
      gate: z.optional(z.string()),
    }),
  {
    root: ({ configFile }) => dirname(configFile),
    mode: 0o600,
    fix: 'Delete it, and run `rooms setup` in the repo again.',
  },
);

export type Allowed = Content<typeof allowedFile>;

/** A permission rule that the owner allowed for a `repo`, or for a `room` of a `home`. */
export const allowedFile = jsonFile(
  'allowed/{hash}.json',
  () => {
    const maybeText = z.optional(z.string());
    return z.object({
      rule: z.string(),
      added: z.string(),
      repo: maybeText,
      room: maybeText,
      home: maybeText,
    });
  },
  { root: ({ configFile }) => dirname(configFile), mode: 0o600 },
);

/** Present once the room has worked under approved settings in a repo. */
export const teamInForceFile = textFile('rooms/{room}/team-in-force/{repo}', EMPTY, {
  fix: 'Empty it.',
});

/** The budget, in dollars, that the lead was last warned about. */
export const budgetWarnedFile = jsonFile('rooms/{room}/budget-warned.json', () => z.number());

/** The last report of one quota window. `resetsAt` is in epoch milliseconds. */
export const quotaFile = jsonFile(
  'quota/{window}.json',
  () => z.object({ usedPercent: z.number(), resetsAt: z.number().check(z.lte(8.64e15)) }),
  { durable: false },
);
