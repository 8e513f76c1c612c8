// Other machines: targets, and those who take part through a broker. src/remote owns these.
import * as z from 'zod/mini';
import { DOTS, hasFields, MEMBER_ROLES } from '../content.ts';
import { type Content, jsonFile, textFile } from '../file.ts';

const hex = (length: number) => z.string().check(z.regex(new RegExp(`^[\\da-f]{${length}}$`)));

/** This home's name on the broker. It has none until its first invitation. */
export const hostIdFile = jsonFile('remote/host', () => hex(16), {
  fix: 'Delete it, and give each remote member a new token with `rooms invite`.',
});

export type Invitation = Content<typeof invitationFile>;

/** Who a token stands for. The token itself is not kept. */
export const invitationFile = jsonFile(
  'remote/invitations/{id}',
  () =>
    z.object({
      room: z.string(),
      member: z.string(),
      role: z.enum(MEMBER_ROLES),
      /** Issued for one start on a target, and good only while that session is meant to run. */
      forLaunch: z.optional(z.boolean()),
      id: hex(16),
      key: hex(64),
      issued: z.string(),
    }),
  {
    mode: 0o600,
    keyFields: ['id'],
    fix: 'Delete it, and give that member a new token with `rooms invite`.',
  },
);

/** Seals the broker's copy of a room's log. */
export const logKeyFile = jsonFile('remote/log-keys/{room}', () => hex(64), { mode: 0o600 });

/** The last message copied to the broker. Losing it only repeats entries, which the broker drops. */
export const logCopiedFile = jsonFile('remote/copied/{room}', () => z.int(), { durable: false });

export type Survey = Content<typeof surveyFile>;

/** What was found on a target: its PATH, its user's folder, and each program's path. */
export const surveyFile = jsonFile(
  'targets/{place}.json',
  () => {
    const text = z.optional(z.string());
    const programs = { tmux: text, git: text, node: text, rooms: text, agent: text };
    const install = { installRoot: text, version: text, seesHome: text, unwritable: text };
    return z.object({ path: text, user: text, ...programs, ...install }).check(z.refine(hasFields));
  },
  { durable: false, fix: 'Run `rooms targets`, or delete it.' },
);

/** Present while a target does not answer. */
export const silentTargetFile = textFile('targets/{place}.silent', DOTS);

export type RemoteWorktree = Content<typeof remoteWorktreeFile>;

/** A member's worktree on a target, and its mirror here. */
export const remoteWorktreeFile = jsonFile(
  'rooms/{room}/away/{member}.json',
  () => {
    const text = z.string();
    return z.object({
      room: text,
      name: text,
      target: text,
      branch: text,
      integration: text,
      /** On this machine. */
      repo: text,
      mirror: text,
      /** On the target. */
      clone: text,
      worktree: text,
      /** The branch's commit when both sides last agreed. */
      agreed: text,
      /** Whether any of its work has come back yet. */
      hasReturned: z.optional(z.boolean()),
      /** The integration branch's commit when it was last sent. */
      sent: z.optional(text),
    });
  },
  { fix: "Fetch the member's branch from its target with git, and then delete this file." },
);
