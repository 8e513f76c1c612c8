// What `rooms doctor` says about the things that sessions need.

import { existsSync } from 'node:fs';
import { runProgram } from '../../tmux/script.ts';
import type { Machine } from '../agents/common/adapter.ts';
import { PROGRAMS } from '../agents/registry.ts';
import { explain } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { type Finding, isAtLeast } from '../base/finding.ts';
import { expandHome } from '../base/paths.ts';
import type { Context } from '../change/context.ts';
import { openRoomNames } from '../room/closed-rooms.ts';
import { loadRoom } from '../room/load.ts';
import { localMachine } from '../sessions/machine.ts';
import { lastHookErrorFile } from '../state/files/home.ts';
import { findRepo } from '../workspace/repo.ts';

const OLDEST_TMUX = '3.2';

export async function sessionFindings({ home, cwd }: Context): Promise<Finding[]> {
  const machine = localMachine(home, home.env.ROOMS_TMUX_SOCKET || undefined);
  const here = await findRepo(cwd).catch(() => undefined);
  const repos = here && here !== realPath(home.root) ? [here] : [];
  for (const name of await openRoomNames(home)) {
    const { brief } = await loadRoom(home, name);
    if (!brief.closed) repos.push(...brief.repos.map((repo) => expandHome(repo, home.user)));
  }
  const run = (argv: string[]) =>
    runProgram(machine.target, { argv, cwd: '/', env: machine.env, cleanEnv: true });
  const present = [...new Set(repos)].filter((repo) => existsSync(repo));
  const found = await Promise.all([
    tmuxFinding(machine),
    ...PROGRAMS.map(
      async ({ setup }) => (await setup()).findings?.(run, home, present, machine) ?? [],
    ),
  ]);
  const errorFile = lastHookErrorFile(home);
  const error = errorFile.read()?.trim();
  const hooks = {
    subject: 'hooks',
    ok: false,
    text: `a hook failed at ${error}`,
    fix: `Deal with that, then delete ${errorFile.path}.`,
  };
  return [...found.flat(), ...(error ? [hooks] : [])];
}

async function tmuxFinding({ target }: Machine): Promise<Finding> {
  const fix = `Install tmux ${OLDEST_TMUX} or later (apt install tmux, or brew install tmux).`;
  try {
    const { code, stdout } = await target.run(['tmux', '-V']);
    if (code !== 0) return { subject: 'tmux', ok: false, text: 'not found', fix };
    const ok = isAtLeast(stdout, OLDEST_TMUX);
    return { subject: 'tmux', ok, text: stdout.trim(), fix: ok ? undefined : fix };
  } catch (error) {
    return { subject: 'tmux', ok: false, text: explain(error), fix };
  }
}
