// Runs gh, which holds the owner's login. Only what gh 2.23 and later have in common is used.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { RoomsError, refuse } from '../base/errors.ts';
import { type RunOptions, type RunResult, run } from '../base/run.ts';
import { shorten } from '../base/text.ts';
import { MINUTE } from '../base/time.ts';

/** Whom to ask, and the environment in which gh finds its login. */
export type GitHub = { host: string; env: NodeJS.ProcessEnv };

const TIMEOUT_MS = 2 * MINUTE;
const NEEDS_LOGIN = 4;
const OFFLINE =
  /error connecting|dial (?:tcp|unix)|no such host|timeout|connection re(?:fused|set)|\bEOF\b/i;

/** Whatever the user has set, the output must be plain and gh must not wait for a person. */
const UNATTENDED = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  NO_COLOR: '1',
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
};

export class RateLimited extends RoomsError {
  /** In epoch milliseconds. */
  readonly until: number;

  constructor(until: number) {
    const time = new Date(until).toTimeString().slice(0, 5);
    super(`GitHub's rate limit is reached, so it is not asked again before ${time}.`);
    this.until = until;
  }
}

export function hasGh({ PATH = '' }: NodeJS.ProcessEnv): boolean {
  return PATH.split(delimiter).some((folder) => existsSync(join(folder, 'gh')));
}

function runGh({ env }: GitHub, args: string[], options: RunOptions): Promise<RunResult> {
  if (!hasGh(env)) refuse('gh was not found. Install it from https://cli.github.com.');
  const defaults = { cwd: '/', env: { ...env, ...UNATTENDED }, timeoutMs: TIMEOUT_MS };
  return run('gh', args, { ...defaults, ...options });
}

/** Gives the command's output, or refuses in one line. */
export async function gh(github: GitHub, args: string[], options: RunOptions): Promise<string> {
  const result = await runGh(github, args, options);
  return result.ok ? result.stdout.trim() : refuse(causeOf(github, result));
}

function causeOf({ host }: GitHub, { code, stderr }: RunResult): string {
  if (code === NEEDS_LOGIN || /gh auth login|HTTP 401/.test(stderr)) {
    return `gh is not logged in to ${host}. Run \`gh auth login\`.`;
  }
  if (code === null || OFFLINE.test(stderr)) {
    return `${host} cannot be reached. Check your connection.`;
  }
  return `gh failed: ${shorten(stderr.replace(/^gh: /, ''), 300).replace(/\.?$/, '.')}`;
}

type Reply = { status: number; headers: Map<string, string>; body: string; result: RunResult };

async function request(github: GitHub, args: string[], input?: string): Promise<Reply> {
  const command = ['api', `--hostname=${github.host}`, '--include', ...args];
  const result = await runGh(github, command, { input });
  const [head = '', status] = /^HTTP\/\S+ (\d{3}).*?\r?\n\r?\n/s.exec(result.stdout) ?? [];
  if (!status) refuse(causeOf(github, result));
  const headers = new Map<string, string>();
  for (const [, name = '', value = ''] of head.matchAll(/^([\w-]+): (.*)/gm)) {
    headers.set(name.toLowerCase(), value);
  }
  const reply = { status: Number(status), headers, body: result.stdout.slice(head.length), result };
  if (!result.ok && (reply.status === 429 || /rate limit/i.test(result.stderr))) {
    throw new RateLimited(retryTime(headers));
  }
  return reply;
}

/** As GitHub asks: by `retry-after`, else at the reset if nothing is left, else in a minute. */
function retryTime(headers: Reply['headers']): number {
  const after = Number(headers.get('retry-after'));
  if (after > 0) return Date.now() + after * 1000;
  const isUsedUp = headers.get('x-ratelimit-remaining') === '0';
  return Math.max(Date.now() + MINUTE, isUsedUp ? resetTime(headers) : 0);
}

function resetTime(headers: Reply['headers']): number {
  return Number(headers.get('x-ratelimit-reset')) * 1000 || 0;
}

/** The share of the hourly limit that is left alone, for the owner's own use of gh. */
const RESERVE = 0.1;

export type Answer<Data> = {
  /** A part that does not exist, or that the login may not see, is null. */
  data: Data;
  /** Once the limit has run low, the time at which it is reset. */
  restUntil?: number;
};

export async function graphql<Data>(
  github: GitHub,
  query: string,
  variables: Record<string, unknown> = {},
): Promise<Answer<Data>> {
  const input = JSON.stringify({ query, variables });
  const { status, headers, body, result } = await request(github, ['graphql', '--input=-'], input);
  const { data } = status === 200 ? parseReply<{ data?: Data }>(github, body) : {};
  if (!data) refuse(result.ok ? unreadable(github) : causeOf(github, result));
  const [left, limit] = ['remaining', 'limit'].map((name) => headers.get(`x-ratelimit-${name}`));
  const isLow = Number(left) < Number(limit) * RESERVE;
  return { data, restUntil: isLow ? resetTime(headers) : undefined };
}

/** The body of a REST resource, or nothing when it is gone or the login may not see it. */
export async function rest(github: GitHub, path: string): Promise<string | undefined> {
  let reply = await request(github, [path]);
  // Newer versions print no colour codes without this flag, which older ones do not know.
  const flag = '--allow-escape-sequences';
  if (reply.result.stderr.includes(flag)) reply = await request(github, [flag, path]);
  if (reply.result.ok) return reply.body;
  if ([403, 404, 410].includes(reply.status)) return undefined;
  return refuse(causeOf(github, reply.result));
}

export function parseReply<Value>(github: GitHub, body: string): Partial<Value> {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return refuse(unreadable(github));
  }
}

function unreadable({ host }: GitHub): string {
  return `${host} sent an empty or unreadable reply. Try again later.`;
}

/** One page of a GraphQL connection. */
export type Page<Node> = {
  nodes: (Node | null)[] | null;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
};

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

/** The nodes of a first page and of all that follow it. */
export async function allNodes<Node>(
  first: Page<Node> | undefined,
  pageAfter: (cursor: string) => Promise<Page<Node> | undefined>,
): Promise<Node[]> {
  const nodes: Node[] = [];
  for (let page = first; page; ) {
    nodes.push(...(page.nodes ?? []).filter((node) => node !== null));
    const { hasNextPage, endCursor } = page.pageInfo;
    page = hasNextPage && endCursor ? await pageAfter(endCursor) : undefined;
  }
  return nodes;
}
