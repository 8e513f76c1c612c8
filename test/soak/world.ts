// Where a soak takes place: a sandbox with the real sweeper, a repo for each room, and the agent.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ExecutionContext } from 'ava';
import { build } from 'esbuild';
import { LOCK_PATCHES } from '../../scripts/bundle/patches.js';
import { patchFiles } from '../../scripts/bundle/plugins.js';
import { installRoot } from '../../src/base/install.ts';
import { run } from '../../src/base/run.ts';
import { type Home, openHome } from '../../src/record/home.ts';
import { familyOf } from '../../tmux/processes.ts';
import { quote } from '../../tmux/script.ts';
import { localTarget } from '../../tmux/target.ts';
import { Sandbox } from '../support/sandbox.ts';
import { until } from '../support/until.ts';
import { Journal } from './journal.ts';
import { installNode } from './machine.ts';
import type { Settings } from './settings.ts';

export type World = {
  settings: Settings;
  box: Sandbox;
  home: Home;
  journal: Journal;
  /** Each room's repo, by the room's name. */
  repos: Map<string, string>;
  /** Removes the sandbox. A failed run leaves it, to be looked into. */
  remove(): Promise<unknown>;
};

export type Process = { pid: number; command: string };

export async function makeWorld(settings: Settings): Promise<World> {
  let remove = async () => {};
  const teardown = (tidy: typeof remove) => {
    remove = tidy;
  };
  const box = new Sandbox({ teardown } as ExecutionContext);
  delete box.env.ROOMS_SWEEPER;
  installNode(box);
  box.env.CLAUDE_ROOMS_CLAUDE = await buildAgent(box, settings);
  box.configure({ hallMonitor: { maxThreads: settings.workers }, commitDebounceMs: 2000 });
  const repos = new Map<string, string>();
  for (let number = 1; number <= settings.rooms; number++) {
    const repo = box.repo(`repo${number}`);
    box.write(join(repo, '.rooms/team.yaml'), 'repo:\n  gate: test -f README.md\n');
    box.git(repo, 'add', '--all');
    box.git(repo, 'commit', '-m', 'Add a gate');
    repos.set(`room${number}`, repo);
  }
  const journal = new Journal(box.root, 'owner');
  return { settings, box, home: await openHome(box.env), journal, repos, remove };
}

/** One bundle, since compiling TypeScript at every start would cost more than the work does. */
async function buildAgent(box: Sandbox, settings: Settings): Promise<string> {
  const outfile = join(box.root, 'agent.cjs');
  const installFile = pathToFileURL(join(installRoot, 'src/base/install.ts'));
  await build({
    entryPoints: [join(installRoot, 'test/soak/agent/main.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: { 'import.meta.url': JSON.stringify(installFile) },
    external: ['*.node'],
    plugins: [patchFiles(LOCK_PATCHES)],
  });
  const argv = [process.execPath, outfile, box.root, JSON.stringify(settings)];
  const script = `#!/bin/sh\nexec ${argv.map(quote).join(' ')} "$@"\n`;
  return box.write(join(box.root, 'agent'), script, 0o755);
}

/** The processes of this run and no others: only they have its sandbox in their environment. */
export async function processesOf({ box }: World): Promise<Process[]> {
  const pids = await familyOf(localTarget(process.env), undefined, `TMUX_TMPDIR=${box.root}`);
  if (pids.length === 0) return [];
  const { stdout } = await run('ps', ['-ww', '-o', 'pid=', '-o', 'command=', '-p', pids.join()]);
  return [...stdout.matchAll(/^\s*(\d+) (.*)$/gm)].map(([, pid, command = '']) => ({
    pid: Number(pid),
    command,
  }));
}

/** Asks this run's own tmux server, and gives nothing while there is none. */
export async function tmux({ box: { env } }: World, ...words: string[]): Promise<string> {
  return (await run('tmux', ['-L', `${env.ROOMS_TMUX_SOCKET}`, ...words], { env })).stdout;
}

/** False when it had ended already. A negative id names a process group. */
export function kill(pid: number): boolean {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

export async function endProcesses(world: World): Promise<void> {
  await until("the run's processes to end", async () => {
    const left = await processesOf(world);
    for (const { pid } of left) kill(pid);
    return left.length === 0;
  });
}
