import { refuse } from './errors.ts';
import { type RunOptions, type RunResult, run } from './run.ts';

/** Set inside a git hook, where they would point every call at the wrong repo. */
const REPO_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR'];

/** For a quick call that holds one of git's lock files, which a kill would leave behind for ever. */
export const TO_ITS_END: RunOptions = { detached: true };

/** Runs git in a folder, never prompting. The caller reads the exit code. */
export function tryGit(
  folder: string,
  args: readonly string[],
  options: RunOptions = {},
): Promise<RunResult> {
  const env: NodeJS.ProcessEnv = { ...(options.env ?? process.env), GIT_TERMINAL_PROMPT: '0' };
  for (const name of REPO_VARIABLES) delete env[name];
  return run('git', ['-C', folder, ...args], { ...options, env });
}

/** Runs git and gives its output without the final newline, or refuses in git's own words. */
export async function git(
  folder: string,
  args: readonly string[],
  options?: RunOptions,
): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(folder, args, options);
  if (!ok && /not a git repository: .*\/worktrees\//.test(stderr)) {
    refuse(`${folder} has lost its repo. Run \`git worktree repair\` where the repo is now.`);
  }
  if (!ok) refuse(`git failed in ${folder}: ${(stderr || stdout).trim() || args.join(' ')}`);
  return stdout.replace(/\n$/, '');
}
