// A throwaway world for one test: its own HOME, rooms home, tmux socket and environment.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { installRoot, launcherPath } from '../../src/base/install.ts';
import { until } from './until.ts';

export type RunOptions = {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  input?: string;
  detached?: boolean;
};
export type Outcome = { code: number | null; stdout: string; stderr: string };

/** Git would otherwise start a second process after each commit, to see whether to tidy up. */
const REPO_CONFIG = `[user]
name = Test
email = test@example.com
[maintenance]
auto = false
`;

export class Sandbox {
  // Not os.tmpdir(): on macOS that is too long for the sockets made inside it.
  readonly root = realpathSync(mkdtempSync('/tmp/rooms-test-'));
  readonly user = this.folder('user');
  readonly home = join(this.user, 'rooms');
  readonly env: NodeJS.ProcessEnv = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: this.user,
    LANG: 'C.UTF-8',
    TERM: 'xterm-256color',
    SHELL: '/bin/sh',
    TMPDIR: this.folder('tmp'),
    TMUX_TMPDIR: this.root,
    GIT_CONFIG_NOSYSTEM: '1',
    ROOMS_TMUX_SOCKET: 'test',
    ROOMS_SWEEPER: 'off',
  };
  /** Where commands run: the last repo made, unless a test says otherwise. */
  cwd = this.user;
  /** The Node that runs them. */
  node = process.execPath;

  constructor(t: ExecutionContext) {
    t.teardown(() => {
      if (existsSync(join(this.root, `tmux-${process.getuid?.()}`, 'test'))) {
        spawnSync('tmux', ['-L', 'test', 'kill-server'], { env: this.env });
      }
      return until('the sandbox to be removed', () => this.#remove());
    });
  }

  /** Fails while an agent's last hook is still writing. */
  #remove() {
    try {
      rmSync(this.root, { recursive: true, force: true });
      return true;
    } catch {
      return false;
    }
  }

  folder(name: string) {
    const path = join(this.root, name);
    mkdirSync(path, { recursive: true });
    return path;
  }

  write(path: string, content: string | Uint8Array, mode?: number) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  configure(config: unknown) {
    const text = typeof config === 'string' ? config : JSON.stringify(config);
    return this.write(join(this.user, '.config/claude-rooms/config.json'), text);
  }

  /** Fills the rooms home with the three sample rooms. */
  useSampleHome() {
    cpSync(join(installRoot, 'test/fixtures/home'), this.home, { recursive: true });
  }

  git(cwd: string, ...args: string[]) {
    return execFileSync('git', args, {
      cwd,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  /** A repo with one commit. */
  repo(name = 'shop', branch = 'main') {
    const path = this.folder(name);
    this.git(path, 'init', '--template=', '--initial-branch', branch);
    for (const folder of ['hooks', 'info']) this.folder(`${name}/.git/${folder}`);
    appendFileSync(join(path, '.git/config'), REPO_CONFIG);
    this.write(join(path, 'README.md'), `# ${name}\n`);
    this.git(path, 'add', '.');
    this.git(path, 'commit', '-m', 'Start');
    this.cwd = path;
    return path;
  }

  /** Starts the real command line, for a test that needs the process itself. */
  start(args: string[], { env, cwd = this.cwd, input, detached }: RunOptions = {}) {
    const child = spawn(this.node, [launcherPath, ...args], {
      cwd,
      detached,
      env: { ...this.env, ...env },
    });
    child.stdin.on('error', () => {}).end(input);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const outcome = new Promise<Outcome>((resolve) => {
      child.on('close', (code) => resolve({ code, ...output }));
    });
    return { child, output, outcome };
  }

  /** Runs a command, whatever its exit code. */
  run(args: string[], options?: RunOptions) {
    return this.start(args, options).outcome;
  }

  /** Runs a command that must succeed, and gives its output. */
  async rooms(...args: string[]) {
    const { code, stdout, stderr } = await this.run(args);
    if (code !== 0) throw new Error(`rooms ${args.join(' ')} exited ${code}: ${stderr}${stdout}`);
    return stdout;
  }

  async json(...args: string[]) {
    return JSON.parse(await this.rooms(...args, '--json'));
  }

  /** Like `json`, in this process. For a wait, which would otherwise start Node at every look. */
  async look(line: string) {
    const { readInProcess } = await import('./read-in-process.ts');
    return readInProcess(this.env, this.cwd, line.split(' '));
  }
}
