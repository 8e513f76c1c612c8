// Remotes and pull requests. src/github owns these.
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import type { Paths } from '../../base/paths.ts';
import { type Content, jsonFile } from '../file.ts';

export type SeenPullRequest = Content<typeof pullRequestsFile>['open'][number];

/** What GitHub last said of a room's open pull requests. */
export const pullRequestsFile = jsonFile(
  'rooms/{room}/pull-requests.json',
  () =>
    z.object({
      open: z.array(
        z.object({
          status: z.object({
            url: z.string(),
            draft: z.boolean(),
            checks: z.object({ passed: z.int(), pending: z.int(), failed: z.array(z.string()) }),
            review: z.enum(['none', 'required', 'changes_requested', 'approved']),
            conflicts: z.boolean(),
            outside_comments: z.int(),
          }),
          /** Comments are read again only when this changes. */
          commentsVersion: z.string(),
          /** From people with no known write access. They stay out of the log, which agents read. */
          outside: z.array(
            z.object({
              author: z.string(),
              url: z.string(),
              text: z.string(),
              access_unknown: z.optional(z.boolean()),
            }),
          ),
        }),
      ),
    }),
  { durable: false },
);

export type Schedule = Content<typeof scheduleFile>;

/** When to ask a GitHub host again. Times are in epoch milliseconds. */
export const scheduleFile = jsonFile(
  'github/{host}.json',
  () =>
    z.object({
      nextAt: z.number(),
      waitMs: z.number(),
      /** Nothing is asked before this, because of a rate limit. */
      limitedUntil: z.number(),
      /** A hash of the pull requests and of what was pushed to them. A change ends the wait. */
      following: z.string(),
      problem: z.optional(z.string()),
    }),
  { durable: false },
);

export type RemoteBase = Content<typeof remoteBaseFile>;

/** A repo's base against its remote's, and how the last fetch went. */
export const remoteBaseFile = jsonFile(
  'bases/{hash}.json',
  () =>
    z.object({
      repo: z.string(),
      base: z.string(),
      remote: z.string(),
      /** The commits that only the local branch has, and those that only the remote's has. */
      ahead: z.int(),
      behind: z.int(),
      /** In epoch milliseconds. */
      triedAt: z.number(),
      /** How many fetches in a row have failed, and why the last did. */
      failures: z.int(),
      problem: z.optional(z.string()),
    }),
  { durable: false },
);

/** The owner's choices are kept beside the config, where a sandboxed agent cannot write. */
const BESIDE_CONFIG = { root: ({ configFile }: Paths) => dirname(configFile), mode: 0o600 };

/** Present while the owner's last landing in a repo was a pull request. */
export const prefersPullRequestFile = jsonFile(
  'pull-requests/preferred/{hash}.json',
  () => z.object({ repo: z.string() }),
  BESIDE_CONFIG,
);

/** Present from when rooms opens a pull request until it ends. Its name is a hash of where it is. */
export const openedPullRequestFile = jsonFile(
  'pull-requests/opened/{hash}.json',
  () => z.object({ url: z.string() }),
  BESIDE_CONFIG,
);

/** How many more fixes may be pushed to a pull request without a card. */
export const standingYesFile = jsonFile(
  'pull-requests/standing-yes/{hash}.json',
  () => z.object({ url: z.string(), pushesLeft: z.int() }),
  BESIDE_CONFIG,
);
