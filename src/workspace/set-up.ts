// Makes a worktree ready to run: copy, bootstrap, and only then the mark that says so.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { readState, writeState } from '../base/files.ts';
import { git } from '../base/git.ts';
import { listed, shorten } from '../base/text.ts';
import { uncommittedIn } from './checkouts.ts';
import { copyInto } from './copy.ts';
import type { Workspace } from './layout.ts';
import { askGit } from './refs.ts';
import { gitFolder } from './repo.ts';
import { lastLine, runScript } from './script.ts';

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

const recipeOf = ({ bootstrap, copy }: Workspace) => JSON.stringify([bootstrap, copy]);
const markFile = async (worktree: string) => join(await gitFolder(worktree), 'rooms-set-up');

export async function isSetUp(worktree: string): Promise<boolean> {
  return readState<Mark>(await markFile(worktree)) !== undefined;
}

/** Whether the set-up of a worktree that was just cleaned and moved still serves. */
export async function isSetUpCurrent(workspace: Workspace, worktree: string): Promise<boolean> {
  const mark = readState<Mark>(await markFile(worktree));
  if (!mark || mark.leftFiles || mark.recipe !== recipeOf(workspace)) return false;
  const changed = await askGit(worktree, ['diff', '--name-only', '-z', mark.commit, 'HEAD', '--']);
  return !changed?.split('\0').some((file) => MANIFEST.test(basename(file)));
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
    const { ok, ending, tail } = await runScript(bootstrap, {
      cwd: worktree,
      env: { ...workspace.env, ...env, ROOMS_ROLE: role, ROOMS_REPO: repo },
      signal,
      onLine: show,
    });
    if (!ok) {
      const said = tail ? ` (${shorten(lastLine(tail), 200)})` : '';
      refuse(`The bootstrap \`${shorten(bootstrap, 80)}\` ${ending}${said}. Fix it and try again.`);
    }
  }
  const left = await uncommittedIn(worktree);
  if (left.length > 0) show(`warning: git does not ignore ${listed(left)} in ${worktree}.`);
  const commit = await git(worktree, ['rev-parse', 'HEAD']);
  writeState(mark, { commit, recipe: recipeOf(workspace), leftFiles: left.length > 0 });
}
