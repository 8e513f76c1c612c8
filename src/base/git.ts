// Runs git through simple-git, which is loaded at the first call.
import type { SimpleGit, SimpleGitOptions } from 'simple-git';
import { RoomsError, refuse } from './errors.ts';
import { type RunResult, run } from './run.ts';

export type GitOptions = {
  env?: NodeJS.ProcessEnv;
  /** Settings for this call alone, each as `key=value`. */
  config?: string[];
  input?: string;
  timeoutMs?: number;
};

type CommandOptions = GitOptions & { detached?: boolean };

/**
 * For a step that holds one of git's lock files, which a kill would leave behind. It runs in its
 * own process group, so it finishes even if rooms is killed. simple-git cannot do that.
 */
export const DETACHED: CommandOptions = { detached: true };

/** Git sets these for its hooks, where they would point every call at the wrong repo. */
const REPO_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR'];

/** The exit code that Node reports for a program that is not on the PATH. */
const NOT_INSTALLED = -2;

/** Git ran and failed, or its folder is missing. The message is in git's own words. */
export class GitFailure extends RoomsError {
  readonly result: RunResult;

  constructor(folder: string, result: RunResult) {
    const { code, stdout, stderr } = result;
    const output = `${stderr}${stdout}`.trim() || `exit ${code}`;
    const cause = code === null ? 'it was interrupted or took too long.' : output;
    super(
      /not a git repository: .*\/worktrees\//.test(stderr)
        ? `${folder} has lost its repo. Run \`git worktree repair\` where the repo is now.`
        : `git failed in ${folder}: ${cause}`,
    );
    this.result = result;
  }
}

/** Calls one of simple-git's methods in a folder. Any exit code but 0 is a `GitFailure`. */
export async function withGit<Value>(
  folder: string,
  call: (git: SimpleGit) => Promise<Value>,
  options: GitOptions = {},
): Promise<Value> {
  const { simpleGit } = await import('simple-git');
  const env = gitEnvironment(options);
  let failure: RunResult | undefined;
  // Left to itself, simple-git takes a failure that prints nothing for a success.
  const errors: SimpleGitOptions['errors'] = (error, { exitCode, stdOut, stdErr }) => {
    if (exitCode === 0) return error;
    const stderr = Buffer.concat(stdErr).toString();
    failure = { ok: false, code: exitCode, stdout: Buffer.concat(stdOut).toString(), stderr };
    return Buffer.from(stderr);
  };
  leaveDeletedFolder();
  let client: SimpleGit;
  try {
    client = simpleGit(folder, { ...clientOptions(env, options), errors });
  } catch {
    const stderr = 'the folder is missing or cannot be opened';
    throw new GitFailure(folder, { ok: false, code: 128, stdout: '', stderr });
  }
  // A timed call may end before its pipes are read, so it needs simple-git's wait for output.
  if (options.timeoutMs === undefined) client.outputHandler(skipWaitForOutput);
  try {
    return await call(client.env(env));
  } catch (error) {
    if (failure?.code === NOT_INSTALLED) {
      refuse('git was not found. Install it, or put it on your PATH.');
    }
    throw failure ? new GitFailure(folder, failure) : error;
  }
}

/** Runs any git command, and gives its output without the final newline. */
export async function git(
  folder: string,
  args: readonly string[],
  options: CommandOptions = {},
): Promise<string> {
  const output = options.detached
    ? await runDetached(folder, args, options)
    : await withGit(folder, (client) => client.raw([...args]), options);
  return output.replace(/\n$/, '');
}

/** Like `git`, for a caller that reads the exit code. `stderr` is kept only after a failure. */
export async function tryGit(
  folder: string,
  args: readonly string[],
  options?: CommandOptions,
): Promise<RunResult> {
  try {
    return { ok: true, code: 0, stdout: await git(folder, args, options), stderr: '' };
  } catch (error) {
    if (error instanceof GitFailure) return error.result;
    throw error;
  }
}

/** For `.catch`, where git answers "there is none" by failing. */
export function noneIfFailed(error: unknown): undefined {
  if (!(error instanceof GitFailure)) throw error;
}

/** The caller's environment, in which git never prompts. */
function gitEnvironment({ env = process.env }: GitOptions): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !REPO_VARIABLES.includes(name));
  return { ...Object.fromEntries(kept), GIT_TERMINAL_PROMPT: '0' };
}

function clientOptions(
  env: NodeJS.ProcessEnv,
  { config = [], input = '', timeoutMs }: GitOptions,
): Partial<SimpleGitOptions> {
  return {
    config,
    // Every variable and setting is the user's or ours, so git must behave as in their shell.
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true, allowAbbreviatedOptions: true },
    // A buffer, even an empty one, makes simple-git close git's input.
    input: () => Buffer.from(input),
    timeout: { block: timeoutMs ?? 0, stdOut: false, stdErr: false },
    // Wait for all the output, except where a timed-out git's children may hold its pipes open.
    completion: { onClose: true, onExit: timeoutMs === undefined ? false : 50 },
  };
}

/** simple-git asks for the current folder, which fails if rooms was started in a deleted one. */
function leaveDeletedFolder(): void {
  try {
    process.cwd();
  } catch {
    process.chdir('/');
  }
}

/** simple-git waits 50 ms after a command that printed nothing. An empty chunk counts as output. */
function skipWaitForOutput(_command: string, stdout: NodeJS.ReadableStream): void {
  queueMicrotask(() => stdout.emit('data', Buffer.alloc(0)));
}

async function runDetached(
  folder: string,
  args: readonly string[],
  options: CommandOptions,
): Promise<string> {
  const settings = (options.config ?? []).flatMap((setting) => ['-c', setting]);
  const env = gitEnvironment(options);
  const result = await run('git', ['-C', folder, ...settings, ...args], { ...options, env });
  if (!result.ok) throw new GitFailure(folder, result);
  return result.stdout;
}
