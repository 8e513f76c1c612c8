// A stand-in for GitHub, for the real gh and git. gh reaches it through a socket in the sandbox,
// with a made-up token, and `git@github.com:` addresses lead to bare repos there.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { ExecutionContext } from 'ava';
import { answerGraphQL } from './github-api.ts';
import type { Sandbox } from './sandbox.ts';

export type Remark = { id: string; author: string; body: string };
export type LineRemark = { path: string; line: number; diffHunk: string; body: string };
export type Review = Remark & { state: string; lines: LineRemark[] };

/** With a log it is a job of GitHub Actions, and otherwise a commit status. */
export type Check = { id: number; commit: string; name: string; conclusion?: string; log?: string };

type NewPull = Record<'repo' | 'headRepo' | 'branch' | 'base' | 'title' | 'body', string> & {
  draft: boolean;
};

export type Pull = NewPull & {
  number: number;
  url: string;
  state: 'OPEN' | 'MERGED' | 'CLOSED';
  mergeable: 'MERGEABLE' | 'CONFLICTING' | 'UNKNOWN';
  /** Once it is set, pushes no longer move the pull request. */
  finalHead?: string;
  mergeCommit?: string;
  checks: Check[];
  comments: Remark[];
  reviews: Review[];
};

export type Reply = { status: number; body: string; headers?: Record<string, string> };

const TOKEN = 'made-up-token';

export class GitHubStandIn {
  /** Whom gh is logged in as. */
  readonly login = 'me';
  readonly writers = new Set(['maintainer']);
  readonly repos = new Set<string>();
  readonly issues: { repo: string; number: number; url: string; title: string; body: string }[] =
    [];
  readonly pulls: Pull[] = [];
  /** The path and body of each request. */
  readonly requests: string[] = [];
  /** What the schema had against a query or a reply. Any entry fails the test. */
  readonly faults: string[] = [];
  pageSize = 100;
  /** What is left of the hourly limit. */
  remaining = 5000;
  /** Sees each request once it has been carried out, and may delay or replace the reply. */
  intercept: ((request: string) => Reply | undefined | Promise<undefined>) | undefined;

  readonly #box: Sandbox;
  readonly #root: string;
  readonly #socket: string;
  readonly #server = createServer(async (request, response) => {
    const { status, body, headers } = await this.#answer(request);
    response.writeHead(status, {
      'content-type': 'application/json',
      'x-ratelimit-limit': '5000',
      'x-ratelimit-remaining': String(this.remaining),
      'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 3600),
      ...headers,
    });
    response.end(body);
  });
  #lastId = 0;

  private constructor(box: Sandbox) {
    this.#box = box;
    this.#root = box.folder('github');
    this.#socket = join(box.root, 'github.sock');
  }

  /** Sets up the sandbox's gh, which can then reach nothing else. */
  static async start(t: ExecutionContext, box: Sandbox): Promise<GitHubStandIn> {
    const github = new GitHubStandIn(box);
    const config = `version: "1"\nhttp_unix_socket: ${github.#socket}\n`;
    box.write(join(box.user, '.config/gh/config.yml'), config);
    Object.assign(box.env, { GH_TOKEN: TOKEN, GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: 'false' });
    await github.goOnline();
    t.teardown(async () => {
      await github.goOffline();
      if (github.faults.length > 0) throw new Error(github.faults.join('\n'));
    });
    return github;
  }

  async goOnline() {
    await once(this.#server.listen(this.#socket), 'listening');
  }

  async goOffline() {
    this.#server.closeAllConnections();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  /** Runs git in one of its repos. */
  git(repo: string, ...args: string[]) {
    const identity = ['-c', 'user.name=GitHub', '-c', 'user.email=github@example.com'];
    return this.#box.git(join(this.#root, `${repo}.git`), ...identity, ...args);
  }

  /** Publishes a copy of a local repo's main, such as `acme/app`, and makes it a remote of that. */
  addRemote(local: string, remote: string, repo: string) {
    const box = this.#box;
    const bare = join(this.#root, `${repo}.git`);
    box.git(local, 'clone', '--bare', '--single-branch', '--template=', '.', bare);
    const ssh = box.write(
      join(this.#root, 'ssh'),
      `#!/bin/sh\ncd ${this.#root} && eval "$2"\n`,
      0o755,
    );
    box.git(local, 'config', 'core.sshCommand', ssh);
    box.git(local, 'config', 'ssh.variant', 'simple');
    box.git(local, 'remote', 'add', remote, `git@github.com:${repo}.git`);
    this.repos.add(repo);
  }

  /** Commits files to a branch, as someone else would. */
  commit(repo: string, branch: string, files: Record<string, string>) {
    const worktree = join(this.#root, `worktree-${++this.#lastId}`);
    this.git(repo, 'worktree', 'add', '--force', worktree, branch);
    for (const [name, content] of Object.entries(files))
      this.#box.write(join(worktree, name), content);
    this.git(repo, '-C', worktree, 'add', '.');
    this.git(repo, '-C', worktree, 'commit', '-m', 'Change it on GitHub');
    this.git(repo, 'worktree', 'remove', worktree);
  }

  addIssue(repo: string, title: string, body: string) {
    const number = this.issues.length + this.pulls.length + 1;
    const issue = { repo, number, url: `https://github.com/${repo}/issues/${number}`, title, body };
    this.issues.push(issue);
    return issue;
  }

  openPull(given: NewPull & Partial<Pull>): Pull {
    const number = this.issues.length + this.pulls.length + 1;
    const pull: Pull = {
      ...{ number, url: `https://github.com/${given.repo}/pull/${number}` },
      ...{ state: 'OPEN', mergeable: 'MERGEABLE', checks: [], comments: [], reviews: [] },
      ...given,
    };
    // Throws when the branch is not in that repo.
    this.headOf(pull);
    this.pulls.push(pull);
    return pull;
  }

  headOf({ finalHead, headRepo, branch }: Pull) {
    return finalHead ?? this.git(headRepo, 'rev-parse', '--verify', `refs/heads/${branch}`);
  }

  /** A check of the pull request's present commit. With no conclusion it is running. */
  check(pull: Pull, name: string, conclusion?: string, log?: string) {
    pull.checks.push({ id: ++this.#lastId, commit: this.headOf(pull), name, conclusion, log });
  }

  comment(pull: Pull, author: string, body: string) {
    pull.comments.push({ id: `comment-${++this.#lastId}`, author, body });
  }

  review(pull: Pull, author: string, state: string, body: string, lines: LineRemark[] = []) {
    pull.reviews.push({ id: `review-${++this.#lastId}`, author, state, body, lines });
  }

  merge(pull: Pull, how: 'merge' | 'squash') {
    const git = (...args: string[]) => this.git(pull.repo, ...args);
    const head = this.headOf(pull);
    git('fetch', join(this.#root, `${pull.headRepo}.git`), pull.branch);
    const tree = git('merge-tree', '--write-tree', pull.base, head);
    const parents = ['-p', pull.base, ...(how === 'merge' ? ['-p', head] : [])];
    const mergeCommit = git('commit-tree', tree, ...parents, '-m', pull.title);
    git('update-ref', `refs/heads/${pull.base}`, mergeCommit);
    Object.assign(pull, { state: 'MERGED', finalHead: head, mergeCommit });
  }

  async #answer(request: IncomingMessage): Promise<Reply> {
    const [path = '', body] = [request.url, await text(request)];
    this.requests.push(`${path} ${body}`);
    const isKnown = request.headers.authorization?.endsWith(TOKEN) || path.startsWith('/logs/');
    const reply = isKnown
      ? await this.#route(path, body)
      : json(401, { message: 'Bad credentials' });
    return (await this.intercept?.(`${path} ${body}`)) ?? reply;
  }

  async #route(path: string, body: string): Promise<Reply> {
    if (path === '/graphql') {
      if (this.remaining === 0) {
        return json(200, {
          errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }],
        });
      }
      this.remaining--;
      const { data, errors } = await answerGraphQL(this, body);
      const listed = errors?.map(({ message, path, extensions }) => ({
        message,
        path,
        ...extensions,
      }));
      for (const error of listed ?? []) if (!('type' in error)) this.faults.push(error.message);
      return json(200, { data, errors: listed });
    }
    const login = /\/collaborators\/([^/]+)\/permission$/.exec(path)?.[1];
    if (login) return json(200, { permission: this.writers.has(login) ? 'write' : 'read' });
    const job = /\/actions\/jobs\/(\d+)\/logs$/.exec(path)?.[1];
    if (job) return { status: 302, body: '', headers: { location: `/logs/${job}` } };
    const checks = this.pulls.flatMap((pull) => pull.checks);
    const log = checks.find(({ id }) => path === `/logs/${id}`)?.log;
    if (log) return { status: 200, body: log, headers: { 'content-type': 'text/plain' } };
    return json(404, { message: 'Not Found' });
  }
}

export function json(status: number, body: unknown, headers?: Reply['headers']): Reply {
  return { status, body: JSON.stringify(body), headers };
}
