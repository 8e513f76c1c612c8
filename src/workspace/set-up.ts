// Makes a worktree ready to run: copies files in, runs the bootstrap, then marks it as set up.
import { basename } from 'node:path';
import { RoomsError, refuse } from '../base/errors.ts';
import { listed, shorten } from '../base/text.ts';
import { setUpFile } from '../state/files/workspace.ts';
import { uncommittedIn } from './checkouts.ts';
import { copyInto } from './copy.ts';
import { refuseFullDisk } from './gate-checks.ts';
import { copyHooks } from './hooks.ts';
import type { Workspace } from './layout.ts';
import { mainCheckout } from './ownership.ts';
import { askGit, revParse } from './refs.ts';
import { gitFolder } from './repo.ts';
import { lastLine, runScript, type ScriptResult } from './script.ts';
import { worktreeVariables } from './variables.ts';

/** A change to one of these usually means that the dependencies need installing again. */
const MANIFEST =
  /^(package(-lock)?\.json|.*\.lock[bd]?|.*-lock\.ya?ml|requirements.*\.txt|pyproject\.toml|go\.(mod|sum)|Gemfile|Cargo\.toml|\.gitmodules)$/;
const SUBMODULE_ENTRY = /^:\d+ 160000 /;

const recipeOf = ({ bootstrap, copy }: Workspace) => JSON.stringify([bootstrap, copy]);
const markFile = async (worktree: string) => setUpFile(await gitFolder(worktree));

export async function isSetUp(worktree: string): Promise<boolean> {
  return (await markFile(worktree)).read() !== undefined;
}

/** Whether the set-up of a worktree that was just cleaned and moved still serves. */
export async function isSetUpCurrent(workspace: Workspace, worktree: string): Promise<boolean> {
  const mark = (await markFile(worktree)).read();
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

/** For the bootstrap and the teardown. */
export async function scriptEnvironment(
  workspace: Workspace,
  worktree: string,
  { role, env }: SetUpOptions,
): Promise<NodeJS.ProcessEnv> {
  const own = await worktreeVariables(workspace, worktree);
  const ROOMS_REPO = mainCheckout(workspace.repo);
  return { ...workspace.env, ...own, ...env, ROOMS_ROLE: role, ROOMS_REPO };
}

export async function setUp(
  workspace: Workspace,
  worktree: string,
  options: SetUpOptions,
): Promise<void> {
  const mark = await markFile(worktree);
  mark.remove();
  await prepare(workspace, worktree, options);
  const left = await uncommittedIn(worktree);
  if (left.length > 0)
    workspace.show(`warning: git does not ignore ${listed(left)} in ${worktree}.`);
  const commit = await revParse(worktree, 'HEAD');
  mark.write({ commit, recipe: recipeOf(workspace), leftFiles: left.length > 0 });
}

/** Whether a worktree was set up before this became its bootstrap. */
export async function lacksBootstrap(worktree: string, bootstrap: string): Promise<boolean> {
  const mark = (await markFile(worktree)).read();
  return mark !== undefined && !mark.recipe.startsWith(`[${JSON.stringify(bootstrap)},`);
}

/** For a worktree in use. It stays marked as set up, and a bootstrap that fails counts as tried. */
export async function setUpAgain(
  workspace: Workspace,
  worktree: string,
  options: SetUpOptions,
): Promise<void> {
  const mark = await markFile(worktree);
  const commit = await revParse(worktree, 'HEAD');
  try {
    await prepare(workspace, worktree, options);
  } finally {
    // What it left cannot be told from the worker's own files.
    if (mark.exists()) mark.write({ commit, recipe: recipeOf(workspace), leftFiles: true });
  }
}

async function prepare(
  workspace: Workspace,
  worktree: string,
  { role, env, signal }: SetUpOptions,
): Promise<void> {
  const { bootstrap, repo, show } = workspace;
  await copyInto(workspace, worktree);
  if (bootstrap) {
    show(`Setting up ${worktree}: ${bootstrap}`);
    const result = await runScript(bootstrap, {
      cwd: worktree,
      env: await scriptEnvironment(workspace, worktree, { role, env }),
      timeoutMs: workspace.bootstrapTimeoutMs,
      signal,
      onLine: show,
    });
    if (signal?.aborted) refuse('The bootstrap was interrupted. It runs again at the next start.');
    if (result.timedOut) {
      refuse(
        `The bootstrap \`${shorten(bootstrap, 80)}\` ${result.ending}. Fix it, or raise repo.bootstrap_timeout.`,
      );
    }
    if (!result.ok) refuseFullDisk([worktree], result.tail, 'The bootstrap failed');
    if (!result.ok) throw new BootstrapFailure(bootstrap, result);
  }
  await copyHooks(mainCheckout(repo), worktree);
}
