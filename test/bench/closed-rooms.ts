// Twenty open rooms, alone and beside 2,000 closed ones. Times are CPU times.
import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { openHome } from '../../src/record/home.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { LiveSnapshot } from '../../src/snapshot/live.ts';
import { memberFile } from '../../src/state/files/members.ts';
import { ms, type Row } from './comparisons.ts';
import { firstFrameCpuMs, idleCost } from './dashboard.ts';
import type { Field } from './field.ts';
import { median } from './measure.ts';
import { startAnItemInEachRoom, writeClosedJobs } from './records.ts';

const CLOSED_ROOMS = 2000;
const ROUNDS = 7;

type Env = NodeJS.ProcessEnv;

function cpuMsOf(env: Env, ...command: string[]): number {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null 2>&1';
  const { stderr, status } = spawnSync('bash', ['-c', script, 'bash', ...command], { env });
  if (status !== 0) throw new Error(`${command.join(' ')} failed.`);
  const [user, system] = String(stderr).split(' ').map(Number);
  return 1000 * (user + system);
}

/** Medians, taken in turns, after a round that fills the caches. */
async function inTurns(homes: Env[], measure: (env: Env) => number | Promise<number>) {
  const samples = homes.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, env] of homes.entries()) samples[index].push(await measure(env));
  }
  return samples.map((all) => median(all.slice(1)));
}

async function addWorkers(env: Env, rooms: string[], intent: 'ended' | 'queued') {
  const home = await openHome(env);
  for (const room of rooms) {
    const worker = newMember(home, { room, name: 't01' }, 'worker');
    memberFile(home, room, worker.name).write({ ...worker, intent });
  }
}

/** What the sweeper reads before each pass and the dashboard every few seconds, with a queue. */
async function refreshCpuMs(env: Env): Promise<number> {
  const times = 20;
  const live = await LiveSnapshot.read(await openHome(env));
  await live.refresh('');
  const before = process.cpuUsage();
  for (let time = 0; time < times; time++) await live.refresh('');
  const { user, system } = process.cpuUsage(before);
  live.close();
  return (user + system) / 1000 / times;
}

export async function measureClosedRooms({
  rooms,
  homeWith,
}: Pick<Field, 'rooms' | 'homeWith'>): Promise<Row[]> {
  const homes = ['alone', 'crowded'].map((name) => homeWith(1000, name));
  for (const env of homes) startAnItemInEachRoom(env.CLAUDE_ROOMS_HOME, 1000);
  // Closed within the last days, which is the worst case: the newest stay in the lists.
  writeClosedJobs(homes[1].CLAUDE_ROOMS_HOME, CLOSED_ROOMS, new Date());
  const jobs = Array.from({ length: CLOSED_ROOMS }, (_, index) => `job-${index + 1}`);
  await addWorkers(homes[1], jobs, 'ended');
  // Files newer than this are never cached.
  await sleep(2500);
  const dashboard = (env: Env) => ({ argv: [rooms], env, ready: 'Keep the old' });
  const row = (what: string, [alone, crowded]: number[], unit = ms): Row => [
    what,
    unit(crowded),
    `${(crowded / alone).toFixed(2)}× the ${unit(alone)} without them`,
  ];
  const status = await inTurns(homes, (env) => cpuMsOf(env, rooms, 'status'));
  const frame = await inTurns(homes, (env) => firstFrameCpuMs(dashboard(env)));
  const sweep = await inTurns(homes, (env) => cpuMsOf(env, rooms, 'sweep'));
  const idle = await Promise.all(homes.map((env) => idleCost(dashboard(env), 30)));
  for (const env of homes) await addWorkers(env, ['room-1'], 'queued');
  const refresh = await inTurns(homes, refreshCpuMs);
  return [
    row('`rooms status`', status),
    row('first frame', frame),
    row("the sweeper's reading before a pass, with a worker queued", refresh),
    row("`rooms sweep`, with git's commit", sweep),
    row(
      'memory',
      idle.map(({ memoryMb }) => memoryMb),
      (mb) => `${mb.toFixed(0)} MB`,
    ),
    [
      'idle CPU',
      `${idle[1].cpuPercent.toFixed(2)}%`,
      `${idle[0].cpuPercent.toFixed(2)}% without them`,
    ],
  ];
}
