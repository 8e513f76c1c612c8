// The room `shop` with seats that run a plain program, which repeats each line typed to it.
import { spawnSync } from 'node:child_process';
import type { ExecutionContext } from 'ava';
import { withRoom } from './in-process.ts';

const ECHO = [
  'sh',
  '-c',
  `printf '\\033[31m{name} here\\033[0m\\n'; while read -r l; do echo "heard $l"; done`,
];

export async function withSeats(t: ExecutionContext, names = ['first', 'second']) {
  const world = await withRoom(t);
  world.box.configure({ backends: { echo: { command: ECHO } } });
  await Promise.all(
    names.map((name) => world.rooms(`open shop ${name} --backend echo --cwd ${world.box.user}`)),
  );
  const tmux = (socket: string, ...args: string[]) =>
    spawnSync('tmux', ['-L', socket, ...args], { env: world.box.env, encoding: 'utf8' }).stdout;
  t.teardown(() => tmux('other', 'kill-server'));
  return { ...world, tmux };
}
