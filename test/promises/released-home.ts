// Unpacks a home that the first release wrote into a sandbox. See fixtures/release-1/README.md.
import { exec, execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ExecutionContext } from 'ava';
import { type Outcome, Sandbox } from '../support/sandbox.ts';
import { until } from '../support/until.ts';

type Repo = { branch: string; refs: string[]; worktrees: Record<string, string>; history: string };

export type PackedHome = {
  repos: Record<string, Repo>;
  /** Files that only their owner may read. */
  private: string[];
  links: Record<string, string>;
  /** A path that ends in a slash is an empty folder. */
  files: Record<string, string>;
};

const INSTALL = resolve(fileURLToPath(import.meta.url), '../../..');
const STORED = join(INSTALL, 'test/fixtures/release-1/stored');

/** Above the highest process id on Linux and macOS. */
const NO_SUCH_PID = 2 ** 22 + 1;

/** Only ends a hook that would wait for ever. */
const HANG_MS = 60_000;

export const storedPath = (name: string) => join(STORED, name);

const sha256 = (text: string, length: number) =>
  createHash('sha256').update(text).digest('hex').slice(0, length);
const digest = (...parts: unknown[]) => sha256(JSON.stringify(parts), 32);

/** The names that the release derived from paths. These formulas are frozen with the files. */
function placeholdersFor({ root, home, env }: Sandbox): Record<string, string> {
  const shop = join(root, 'shop');
  const approved = digest('repo.bootstrap: "true"', 'repo.gate: "test -f README.md"');
  return {
    ROOT: root,
    INSTALL,
    NODE: process.execPath,
    PATH: env.PATH ?? '',
    PID: String(NO_SUCH_PID),
    // A stop ends every process that carries the id, so sandboxes must not share one.
    LAUNCH: randomUUID(),
    SCRIPT: join(root, 'tmp/launch.sh'),
    APPROVAL: digest(approved, shop),
    GATE_HASH: digest(join(root, 'shop-shop-int.gate')),
    HOME_HASH: sha256(home, 6),
    REPO_HASH: sha256(shop, 12),
    STATE_HASH: sha256(join(home, '.state'), 12),
  };
}

/** A sandbox for the release's files, in which `claude` is the stand-in. */
export class ReleasedHome extends Sandbox {
  readonly placeholders = placeholdersFor(this);

  constructor(t: ExecutionContext) {
    super(t);
    const script = `#!/bin/sh\nexec '${process.execPath}' '${storedPath('stand-in.cjs')}' "$@"\n`;
    this.env.CLAUDE_ROOMS_CLAUDE = this.write(join(this.root, 'bin/claude'), script, 0o755);
  }

  /** A fixture, with this sandbox's values in place of its `@@NAME@@` marks. */
  text(name: string) {
    return readFileSync(storedPath(name), 'utf8').replace(/@@(\w+)@@/g, (mark, key) => {
      const value = this.placeholders[key];
      if (value === undefined) throw new Error(`${name} has the unknown placeholder ${mark}`);
      return value;
    });
  }

  fixture<Data>(name: string): Data {
    return JSON.parse(this.text(name));
  }

  unpackRepos(name: string) {
    for (const [folder, repo] of Object.entries(this.fixture<PackedHome>(name).repos)) {
      const cwd = this.folder(folder);
      this.git(cwd, 'init', '--initial-branch', repo.branch);
      execFileSync('git', ['fast-import', '--quiet'], { cwd, env: this.env, input: repo.history });
      if (this.git(cwd, 'show-ref') !== repo.refs.join('\n')) {
        throw new Error(`The history of ${folder} did not give the commits that its records name`);
      }
      this.git(cwd, 'reset', '--hard');
      for (const [worktree, head] of Object.entries(repo.worktrees)) {
        this.git(cwd, 'worktree', 'add', join(this.root, worktree), head);
      }
    }
  }

  unpackFiles(name: string) {
    const packed = this.fixture<PackedHome>(name);
    for (const [path, content] of Object.entries(packed.files)) {
      const mode = packed.private.includes(path) ? 0o600 : undefined;
      if (path.endsWith('/')) this.folder(path);
      else this.write(join(this.root, path), content, mode);
    }
    for (const [path, target] of Object.entries(packed.links)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      symlinkSync(target, join(this.root, path));
    }
  }

  /** The stand-in that runs as `<room>.<member>`, once it is up. */
  async agent(name: string) {
    const file = join(this.root, 'agents', `${name}.json`);
    await until(`${name} to start`, () => existsSync(file));
    const { pid, argv, env, common, hooks, greeting } = JSON.parse(readFileSync(file, 'utf8'));

    /** Runs a line of shell as the agent would, with its event on standard input. */
    function shell(command: string, fields = {}) {
      const options = { cwd: common.cwd, env, timeout: HANG_MS };
      return new Promise<Outcome>((done) => {
        const child = exec(command, options, (_error, stdout, stderr) =>
          done({ code: child.exitCode, stdout: String(stdout), stderr: String(stderr) }),
        );
        child.stdin?.on('error', () => {}).end(JSON.stringify({ ...common, ...fields }));
      });
    }
    const hook = (event: string, fields = {}) =>
      shell(hooks[event][0].hooks[0].command, { hook_event_name: event, ...fields });
    const after = (flag: string): string => argv[argv.indexOf(flag) + 1];
    const statusLine = JSON.parse(after('--settings')).statusLine.command;
    return {
      pid: pid as number,
      greeting: greeting as string,
      after,
      shell,
      hook,
      /** What it is told after a batch of tool calls. */
      hear: async () => (await hook('PostToolBatch', { tool_calls: [] })).stdout,
      spend: (usd: number) => shell(statusLine, { cost: { total_cost_usd: usd } }),
    };
  }

  /** A member's row in `rooms ls`. */
  async member(room: string, name: string) {
    const rows = await this.json('ls', room);
    return rows.find(({ member }: { member: string }) => member === name);
  }
}

/** Sentences for people, which a later version may word differently. */
const PROSE = ['sentence', 'line'];

/** `now` without the fields that `then` lacks: equal to `then` unless something is lost or changed. */
export function withoutAdditions(now: unknown, then: unknown): unknown {
  if (Array.isArray(now) && Array.isArray(then)) {
    return now.map((entry, index) => withoutAdditions(entry, then[index]));
  }
  if (!isObject(now) || !isObject(then)) return now;
  const kept = Object.entries(then).map(([key, old]) => {
    const isProse = PROSE.includes(key) && typeof now[key] === 'string';
    return [key, isProse ? old : withoutAdditions(now[key], old)];
  });
  return Object.fromEntries(kept);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
