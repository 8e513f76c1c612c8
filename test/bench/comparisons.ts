// Rooms beside Backlog.md and a bare Node.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  fileChangeToScreen,
  firstFrame,
  idleCost,
  keyToPaint,
  memoryOverFrames,
} from './dashboard.ts';
import type { Field } from './field.ts';
import { median, timed } from './measure.ts';
import { startAnItemInEachRoom, writeLargeRoom } from './records.ts';

const ROUNDS = 21;
const WARM_UP_ROUNDS = 2;

export type Row = [what: string, figure: string, comparison?: string];

export const ms = (value: number) => `${value.toFixed(value < 20 ? 1 : 0)} ms`;
const times = (a: number, b: number) => `${(a / b).toFixed(a < b ? 2 : 1)}×`;

/** Medians of whole commands, run in turns so that any other load falls on all alike. */
async function race<Name extends string>(
  cwd: string,
  entries: Record<Name, [NodeJS.ProcessEnv, ...string[]]>,
) {
  const samples = new Map(Object.keys(entries).map((name) => [name, []]));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [name, [env, program, ...args]] of Object.entries(entries)) {
      const time = await timed(() => execFileSync(program, args, { env, cwd, stdio: 'pipe' }));
      if (round >= 0) samples.get(name).push(time);
    }
  }
  return Object.fromEntries([...samples].map(([name, all]) => [name, median(all)])) as Record<
    Name,
    number
  >;
}

export async function bareNode({ box }: Field): Promise<number> {
  return (await race(box.root, { node: [box.env, process.execPath, '-e', '0'] })).node;
}

export async function compareCommands({
  box,
  rooms,
  backlog,
  project,
  homeWith,
}: Field): Promise<Row[]> {
  const [small, large] = [1000, 10_000].map((records) => {
    const env = homeWith(records, `busy-${records}`);
    startAnItemInEachRoom(env.CLAUDE_ROOMS_HOME, records);
    return env;
  });
  const [free, held] = [0, 1000].map((cards) => {
    const env = homeWith(0, `cards-${cards}`);
    writeLargeRoom(env.CLAUDE_ROOMS_HOME, cards);
    return env;
  });
  const logLine = ['log', 'room-1', 'T03', 'a line'];
  const time = await race(project, {
    node: [box.env, process.execPath, '-e', '0'],
    list: [box.env, backlog, 'task', 'list', '--plain'],
    edit: [box.env, backlog, 'task', 'edit', '3', '--append-notes', 'a line'],
    status: [small, rooms, 'status'],
    log: [small, rooms, ...logLine],
    largeStatus: [large, rooms, 'status'],
    largeLog: [large, rooms, ...logLine],
    freeStatus: [free, rooms, 'status'],
    heldStatus: [held, rooms, 'status'],
  });
  const faster = (ours: number, theirs: number, name: string) =>
    `${times(theirs, ours)} faster than \`backlog ${name}\`, ${ms(theirs)}`;
  return [
    ['`node -e 0`', ms(time.node)],
    ['`rooms status`', ms(time.status), faster(time.status, time.list, 'task list --plain')],
    ['`rooms log`', ms(time.log), faster(time.log, time.edit, 'task edit')],
    [
      '`rooms status`, 10,000 records',
      ms(time.largeStatus),
      `${times(time.largeStatus, time.status)} the time of 1,000`,
    ],
    [
      '`rooms status`, 10,000 items under 1,000 blocking cards',
      ms(time.heldStatus),
      `${times(time.heldStatus, time.freeStatus)} the time with no cards`,
    ],
    [
      '`rooms log`, 10,000 records',
      ms(time.largeLog),
      `${times(time.largeLog, time.log)} the time of 1,000`,
    ],
  ];
}

function dashboardOn({ rooms }: Field, env: NodeJS.ProcessEnv) {
  return { argv: [rooms], env, ready: 'Keep the old' };
}

export async function compareDashboards(field: Field): Promise<Row[]> {
  const env = field.homeWith(1000, 'dashboard');
  const ours = dashboardOn(field, env);
  const theirs = {
    argv: [field.backlog, 'board'],
    env: field.box.env,
    cwd: field.project,
    ready: 'Rework part',
  };
  // The first start leaves the compiled code that every later one uses.
  await firstFrame(ours, 1);
  const frame = [await firstFrame(ours), await firstFrame(theirs)];
  const key = [await keyToPaint(ours), await keyToPaint(theirs)];
  const [idle, theirIdle] = await Promise.all([idleCost(ours), idleCost(theirs)]);

  const card = join(env.CLAUDE_ROOMS_HOME, 'room-1/decisions/D01-keep.md');
  const change = await fileChangeToScreen(ours, (round) => {
    writeFileSync(card, readFileSync(card, 'utf8').replace(/^title: .*/m, `title: Edit ${round}.`));
    return `Edit ${round}.`;
  });
  return [
    [
      'first frame',
      ms(frame[0]),
      `${times(frame[1], frame[0])} faster than \`backlog board\`, ${ms(frame[1])}; ${times(frame[0], await bareNode(field))} a bare Node`,
    ],
    [
      'key to paint',
      ms(key[0]),
      `${times(key[0], key[1])} the time of \`backlog board\`, ${ms(key[1])}`,
    ],
    ['file change to screen', ms(change)],
    [
      'memory',
      `${idle.memoryMb.toFixed(0)} MB`,
      `${times(idle.memoryMb, theirIdle.memoryMb)} that of \`backlog board\`, ${theirIdle.memoryMb.toFixed(0)} MB`,
    ],
    ['idle CPU', `${idle.cpuPercent.toFixed(2)}%`],
  ];
}

export async function measureLongUse(field: Field): Promise<Row[]> {
  const samples = await memoryOverFrames(dashboardOn(field, field.homeWith(1000, 'long-use')));
  const figures = samples.map((mb) => mb.toFixed(0)).join(', ');
  return [['memory after each 2,000 of 20,000 frames', `${figures} MB`]];
}

export async function measureLiveSessions(field: Field): Promise<Row[]> {
  const env = field.homeWith(1000, 'live-sessions');
  field.box.configure({ backends: { quiet: { command: ['cat'] } } });
  for (let seat = 1; seat <= 20; seat++) {
    const open = ['open', `room-${seat}`, 'helper', '--backend', 'quiet', '--cwd', field.box.root];
    execFileSync(field.rooms, open, { env, stdio: 'pipe' });
  }
  const { cpuPercent } = await idleCost(dashboardOn(field, env));
  return [['idle CPU with 20 live sessions', `${cpuPercent.toFixed(2)}%`]];
}
