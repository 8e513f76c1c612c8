// The repo's pass/fail command.

import { lstatSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ifExists } from '../base/files.ts';
import { jsonHash } from '../base/hash.ts';
import { listed, shorten, shownName } from '../base/text.ts';
import { gatePassedFile } from '../state/files/workspace.ts';
import { uncommittedIn } from './checkouts.ts';
import { refuseFullDisk, watchTrackedFiles } from './gate-checks.ts';
import { type RunningGate, withProgress } from './gate-progress.ts';
import type { Workspace } from './layout.ts';
import { mainCheckout, wasSetUpByRooms } from './ownership.ts';
import { treeOf } from './refs.ts';
import { runScript } from './script.ts';
import { worktreeVariables } from './variables.ts';

export type GateResult = {
  /** `none` when the team file names no gate. */
  status: 'passed' | 'failed' | 'none';
  /** One sentence. */
  summary: string;
  /** The last lines of a failed gate's output. */
  output?: string;
};

export type GateRun = Pick<RunningGate, 'member' | 'stage'> & {
  env?: NodeJS.ProcessEnv;
  /** Runs before the gate, and not at all when the gate is skipped. */
  prepare?(): Promise<void>;
  /** For a member on a target. `isMirrored` says that the local worktree matches the remote one. */
  onTarget?: { run: typeof runScript; isMirrored: boolean };
};

/** Runs the gate in a worktree, unless the same content passed there last time. */
export async function runGate(
  workspace: Workspace,
  worktree: string,
  { member, stage, env, prepare, onTarget }: GateRun,
): Promise<GateResult> {
  const { gate, paths, room, repo, show } = workspace;
  if (!gate) return { status: 'none', summary: 'No gate is configured, so nothing was checked.' };
  const { command, timeoutMs } = gate;
  const name = `The gate \`${shorten(command, 80)}\``;
  const passed: GateResult = { status: 'passed', summary: `${name} passed.` };
  const lastPass = gatePassedFile(paths, room, jsonHash([worktree]));
  const content = jsonHash([command, await contentOf(worktree)]);
  const isContentKnown = onTarget?.isMirrored ?? true;
  if (isContentKnown && lastPass.read() === content) return passed;

  const check = async (onLine: (line: string) => void): Promise<GateResult> => {
    await prepare?.();
    // In a folder that is shared with the owner, a change may be anyone's.
    const isOwnFolder = !onTarget && (stage === 'merge' || wasSetUpByRooms(worktree));
    const findRewritten = isOwnFolder ? await watchTrackedFiles(worktree) : undefined;
    const own = isOwnFolder && (await worktreeVariables(workspace, worktree));
    const variables = { ...workspace.env, ...own, ...env, ROOMS_REPO: mainCheckout(repo) };
    const run = () =>
      (onTarget?.run ?? runScript)(command, { cwd: worktree, env: variables, timeoutMs, onLine });
    show(`Running the gate: ${command}`);
    let result = await run();
    if (!result.ok && result.slept) {
      show('The machine slept while the gate ran, so it runs again.');
      result = await run();
    }
    if (!result.ok) {
      const folders = onTarget ? [] : [worktree, paths.state, env?.TMPDIR ?? tmpdir()];
      refuseFullDisk(folders, result.tail, `${name} failed`);
      return { status: 'failed', summary: `${name} ${result.ending}.`, output: result.tail };
    }
    const rewritten = (await findRewritten?.()) ?? [];
    if (rewritten.length === 0) return passed;
    const cause = `${name} changed ${listed(rewritten.map(shownName))}, so what it passed is not what was committed.`;
    const fix = 'Run it and commit its changes, or use a gate that only checks.';
    return { status: 'failed', summary: `${cause} ${fix}`, output: result.tail };
  };
  const result = await withProgress(workspace, { member, stage, command }, check);
  if (result.status === 'passed' && isContentKnown) lastPass.write(content);
  return result;
}

/** Changes whenever a file that git does not ignore changes, committed or not. */
async function contentOf(worktree: string): Promise<unknown> {
  const [tree, files] = await Promise.all([treeOf(worktree, 'HEAD'), uncommittedIn(worktree)]);
  const edits = files.map((file) => {
    const entry = ifExists(() => lstatSync(join(worktree, file)));
    return [file, entry?.size, entry?.ctimeMs];
  });
  return [tree, edits];
}

/** What happened, what follows from it, and the output. */
export function describeGate({ summary, output }: GateResult, consequence: string): string {
  return `${summary} ${consequence}${output ? ` Its output ended:\n\n${output}` : ''}`;
}
