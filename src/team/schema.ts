// What a team file may say. Every scalar arrives as text, so `gate: true` and `1.10` stay as typed.
import * as z from 'zod/mini';
import { EFFORTS, PERMISSION_MODES } from '../base/config-schema.ts';
import { listed } from '../base/text.ts';
import { DAY, parseDuration } from '../base/time.ts';

export const SEAT_KINDS = ['executor', 'reviewer', 'scout'] as const;

/** Claude Code overrides the ninth block of a stop in a row. */
const MAX_GATE_BLOCKS = 8;

export const REPO_NAME: RegExp = /^\w[\w-]{0,38}\/[\w.-]{1,100}$/;

const text = z.optional(z.string());
const group = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
  z.optional(z.strictObject(shape));

/** Text that `read` turns into a value, or else fails with "must be …". */
function spelled<Value>(expected: string, read: (text: string) => Value | undefined) {
  const error = `must be ${expected}`;
  const readable = z.string(error).check(z.refine((typed) => read(typed) !== undefined, error));
  const value = z.transform((typed: string) => read(typed) as Value);
  return z.optional(z.pipe(readable, value));
}

const oneOf = <Word extends string>(choices: readonly Word[]) =>
  spelled(listed(choices, 'or', 12), (typed) =>
    choices.find((choice) => choice.toLowerCase() === typed.trim().toLowerCase()),
  );

const flag = spelled('true or false', (typed) => {
  if (/^(true|yes|on)$/i.test(typed)) return true;
  return /^(false|no|off)$/i.test(typed) ? false : undefined;
});

const count = (most: number) =>
  spelled(`a whole number from 1 to ${most}`, (typed) => {
    const number = Number(typed);
    return Number.isInteger(number) && number >= 1 && number <= most ? number : undefined;
  });

const milliseconds = spelled('a number of seconds or a time such as 10m, up to a day', (typed) => {
  const length = /,\d{3}/.test(typed) ? undefined : parseDuration(typed, 1000);
  return length && length <= DAY ? length : undefined;
});

/** A list, or a single text that `split` makes into one. */
function listOr(split: (text: string) => string[]) {
  const either = z.union([z.string(), z.array(z.string())], 'must be text or a list of texts');
  const list = z.transform((value: string | string[]) =>
    typeof value === 'string' ? split(value) : value,
  );
  return z.optional(z.pipe(either, list));
}

const list = listOr((one) => [one]);
const words = listOr((line) =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
  ),
);

const permissions = group({ allow: list, ask: list, deny: list });

const agent = {
  model: text,
  effort: oneOf(EFFORTS),
  permission_mode: oneOf(PERMISSION_MODES),
};

const skill = z.union(
  [z.string(), z.record(z.string(), z.string())],
  'must be a name, or {name: when to use it}',
);

const role = z.strictObject({
  ...agent,
  title: text,
  summary: text,
  kind: oneOf(SEAT_KINDS),
  next: text,
  kickoff: text,
  workdir: group({ type: oneOf(['worktree', 'project']), path: text }),
  tier: text,
  gate_on_stop: flag,
  prompt: text,
  prompt_text: text,
  skills: z.optional(z.array(skill)),
  env: z.optional(z.record(z.string(), z.string())),
  tmpdir: text,
  permissions,
  target: text,
  backend: text,
});

export const teamSchema = z.strictObject({
  owner: text,
  project: spelled(
    "a GitHub Project's address",
    (typed) => /^https?:\/\/[!-~]+$/.exec(typed.trim())?.[0],
  ),
  max_turns: count(10_000),
  repo: group({
    land: oneOf(['merge', 'squash', 'pr']),
    base: text,
    github: spelled('a GitHub repo as owner/name', (typed) => REPO_NAME.exec(typed.trim())?.[0]),
    docs_repos: list,
    copy: list,
    bootstrap: text,
    bootstrap_timeout: milliseconds,
    gate: text,
    teardown: text,
    gate_timeout: milliseconds,
    gate_max_blocks: count(MAX_GATE_BLOCKS),
  }),
  storage: group({ volume: text, root: text }),
  sessions: z.optional(
    z.record(z.string(), z.strictObject({ ...agent, wrapper: words, args: words, plugin: flag })),
  ),
  permissions,
  prompts: group({ common: text, project: text }),
  roles: z.optional(z.record(z.string(), role)),
});

export type TeamFile = z.infer<typeof teamSchema>;
export type RoleEntry = z.infer<typeof role>;
