// A room of ready items, with small shell programs as the agents.
import type { ExecutionContext } from 'ava';
import { SWEEP } from '../../src/change/actor.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { inProcess } from './in-process.ts';

const backends = {
  idle: { command: ['sleep', '600'] },
  shell: { command: ['sh'] },
  echo: {
    command: [
      'sh',
      '-c',
      'printf "%s\\n" "$@" >args; rooms whoami >who; sleep 600',
      'sh',
      '{name}',
      '{workdir}',
      '{prompt}',
    ],
  },
  absent: { command: ['no-such-agent'] },
};

export async function withItems(t: ExecutionContext, count: number, flags = '') {
  const world = await inProcess(t);
  const repo = world.box.repo();
  world.box.configure({
    backends,
    hallMonitor: { maxThreads: 2 },
    worker: { permissionMode: 'acceptEdits' },
  });
  await world.rooms('new export Export');
  for (let number = 1; number <= count; number++)
    await world.rooms(`add export 'Step {name}' --acc Works --in README.md ${flags}`);
  const pass = async (now?: Date) => ({
    context: world.contextOf(SWEEP),
    snapshot: await readSnapshot(world.home, undefined, now),
    byHand: true,
    wokeUp: false,
  });
  return { ...world, repo, pass };
}
