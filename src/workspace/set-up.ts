// Makes a worktree ready to run: copy, bootstrap, and only then the mark that says so.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { RoomsError, refuse } from '../base/errors.ts';
import { readState, writeState } from '../base/files.ts';
import { git } from '../base/git.ts';
import { listed, shorten } from '../base/text.ts';
import { uncommittedIn } from './checkouts.ts';
import { copyInto } from './copy.ts';
import type { Workspace } from './layout.ts';
import { mainCheckout, SET_UP_MARK } from './ownership.ts';
import { askGit } from './refs.ts';
import { gitFolder } from './repo.ts';
import { lastLine, runScript, type ScriptResult } from './script.ts';

type Mark = {
  commit: string;
  /** The bootstrap command and the copy list that were used. */
  recipe: string;
  /** Whether it left files that git does not ignore, which cleaning the worktree removes. */
  leftFiles: boolean;
};

/** A change to one of these usually means that the dependencies need installing again. */
const MANIFEST =
  /^(package(-lock)?\.json|.*\.lock[bd]?|.*-lock\.ya?ml|requirements.*\.txt|pyproject\.toml|go\.(mod|sum)|Gemfile|Cargo\.toml|\.gitmodules)$/;
const SUBMODULE_ENTRY = /^:\d+ 160000 /;

const recipeOf = ({ bootstrap, copy }: Workspace) => JSON.stringify([bootstrap, copy]);
const markFile = async (worktree: string) => join(await gitFolder(worktree), SET_UP_MARK);

export async function isSetUp(worktree: string): Promise<boolean> {
  return readState<Mark>(await markFile(worktree)) !== undefined;
}

/** Whether the set-up of a worktree that was just cleaned and moved still serves. */
export async function isSetUpCurrent(workspace: Workspace, worktree: string): Promise<boolean> {
  const mark = readState<Mark>(await markFile(worktree));
  if (!mark || mark.leftFiles || mark.recipe !== recipeOf(workspace)) return false;
  return !(await changesDependencies(worktree, mark.commit));
}

/** Whether a manifest or a submodule differs between a commit and the worktree's HEAD. */
export async function changesDependencies(worktree: string, since: string): Promise<boolean> {
  const diff = ['diff-tree', '-r', '-z', '--ignore-submodules=none', since, 'HEAD', '--'];
  const entries = (await askGit(worktree, diff))?.split('\0') ?? [];
  return entries.some((entry) => SUBMODULE_ENTRY.test(entry) || MANIFEST.test(basename(entry)));
}

export class BootstrapFailure extends RoomsError {
  readonly summary: string;
  readonly output: string;

  constructor(command: string, { ending, tail }: ScriptResult) {
    const cause = `The bootstrap \`${shorten(command, 80)}\` ${ending}`;
    super(`${cause}${tail && ` (${shorten(lastLine(tail), 200)})`}. Fix it and try again.`);
    this.summary = `${cause}.`;
    this.output = tail;
  }
}

export type SetUpOptions = { role: string; env?: NodeJS.ProcessEnv; signal?: AbortSignal };

export async function setUp(
  workspace: Workspace,
  worktree: string,
  { role, env, signal }: SetUpOptions,
): Promise<void> {
  const { bootstrap, repo, show } = workspace;
  const mark = await markFile(worktree);
  rmSync(mark, { force: true });
  await copyInto(workspace, worktree);
  if (bootstrap) {
    show(`Setting up ${worktree}: ${bootstrap}`);
    const result = await runScript(bootstrap, {
      cwd: worktree,
      env: { ...workspace.env, ...env, ROOMS_ROLE: role, ROOMS_REPO: mainCheckout(repo) },
      signal,
      onLine: show,
    });
    if (signal?.aborted) refuse('The bootstrap was interrupted. It runs again at the next start.');
    if (!result.ok) throw new BootstrapFailure(bootstrap, result);
  }
  const left = await uncommittedIn(worktree);
  if (left.length > 0) show(`warning: git does not ignore ${listed(left)} in ${worktree}.`);
  const commit = await git(worktree, ['rev-parse', 'HEAD']);
  writeState(mark, { commit, recipe: recipeOf(workspace), leftFiles: left.length > 0 });
}
