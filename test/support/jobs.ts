// A repo whose jobs get a sleeping shell program as their worker.
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { advanceJob } from '../../src/merging/job.ts';
import { inProcess } from './in-process.ts';

export async function withJobs(t: ExecutionContext, hallMonitor = {}) {
  const world = await inProcess(t);
  const { box, rooms } = world;
  const repo = box.repo();
  box.configure({ backends: { idle: { command: ['sleep', '600'] } }, hallMonitor });

  function commit(folder: string, file: string, text: string) {
    box.write(join(folder, file), text);
    box.git(folder, 'add', file);
    box.git(folder, 'commit', '-m', `Write ${file}`);
  }
  commit(repo, '.rooms/team.yaml', 'roles:\n  builder: {backend: idle}\n');
  await rooms('check --approve');

  return {
    ...world,
    repo,
    commit,
    worktree: (room: string) => `${repo}-${room}-t01`,
    advance: (room: string) => advanceJob(world.contextOf(), room),
    handIn: (room: string) =>
      rooms(`done ${room} T01 --done Works --next 'none (small)' --tick all`),
  };
}
