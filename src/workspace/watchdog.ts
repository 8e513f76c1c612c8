// Ends everything that a script started, even when rooms itself is killed first.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { LIST_PROCESSES } from '../../tmux/processes.ts';

export type Watchdog = {
  /** For the script's environment. A daemon that leaves the process group is found by this. */
  mark: { ROOMS_SCRIPT: string };
  watchGroup(leader: number): void;
  /** Kills the group and every marked process. */
  killAll(): Promise<void>;
};

/** It acts when its input closes. The rounds catch what is forked while it kills. */
const WATCHDOG = `
read -r mark; read -r leader; read -r _
[ -z "$leader" ] || kill -s KILL -- "-$leader"
list() { ${LIST_PROCESSES}
}
for round in 1 2 3 4 5; do
  pids=$(list "$mark" | sed -n 's/^marked //p')
  [ -n "$pids" ] || break
  kill -s KILL $pids
done`;

export async function startWatchdog(): Promise<Watchdog> {
  const id = randomUUID();
  const child = spawn('/bin/sh', ['-c', WATCHDOG], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  child.stdin.on('error', () => {}).write(`ROOMS_SCRIPT=${id}\n`);
  return {
    mark: { ROOMS_SCRIPT: id },
    watchGroup: (leader) => child.stdin.write(`${leader}\n`),
    async killAll() {
      child.stdin.end();
      await exited;
    },
  };
}
