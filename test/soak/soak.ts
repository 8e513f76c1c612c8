// One soak: rooms work to their end while faults strike, and then the evidence is checked.
import { setTimeout as sleep } from 'node:timers/promises';
import { tryGit } from '../../src/base/git.ts';
import { readNotices } from '../../src/snapshot/notices.ts';
import { type RoomView, readSnapshot } from '../../src/snapshot/snapshot.ts';
import { until } from '../support/until.ts';
import { violationsIn } from './checks.ts';
import { Faults } from './faults.ts';
import { Owner } from './owner/owner.ts';
import { keepEvidence, summaryOf } from './report.ts';
import { commandFor, type Settings } from './settings.ts';
import { endProcesses, makeWorld, processesOf, type World } from './world.ts';

export type Verdict = { violations: string[]; report: string };

/** The signal ends the run early, with its processes ended and its evidence kept. */
type Watcher = { show?(line: string): void; signal?: AbortSignal };

const GLANCE_MS = 400;
const FAULTS_PER_WORD = 3;
/** Only ends a hang: longer than the sweeper's first two back-offs. */
const STANDSTILL_MS = 120_000;

export async function soak(settings: Settings, watcher: Watcher = {}): Promise<Verdict> {
  const world = await makeWorld(settings);
  const owner = new Owner(world);
  const faults = new Faults(world, owner);
  const violations: string[] = [];
  watcher.show?.(`Seed ${settings.seed}, in ${world.box.root}`);
  try {
    await owner.openRooms();
    await playOut(world, owner, faults, watcher);
    await faults.settled();
    await owner.finishErrands();
    await comeToRest(world);
  } catch (error) {
    violations.push(error instanceof Error ? error.message : String(error));
  }
  violations.push(...owner.crashes.map((words) => `A page or a dashboard crashed: ${words}`));
  violations.push(...faults.mishaps);
  await keepEvidence(world, owner);
  await endProcesses(world);
  violations.push(...(await violationsIn(world)));

  const summary = summaryOf(world);
  if (violations.length === 0) {
    await world.remove();
    return { violations, report: `${summary}\nSeed ${settings.seed} passed.` };
  }
  const report = [
    summary,
    ...violations.map((text) => `✗ ${text}`),
    `Seed ${settings.seed} failed. To deal the same faults again: ${commandFor(settings)}`,
    `Kept in ${world.box.root}: journal.jsonl, last-look.txt, the repos, and user/rooms.`,
  ];
  return { violations, report: report.join('\n') };
}

async function playOut(world: World, owner: Owner, faults: Faults, { show, signal }: Watcher) {
  let last = { progress: 0, at: Date.now() };
  for (; ; await sleep(GLANCE_MS)) {
    signal?.throwIfAborted();
    const { rooms: views } = await readSnapshot(world.home);
    const open = views.filter(({ room }) => !room.brief.closed);
    if (open.length === 0) return;
    owner.glance(views);

    const progress = progressOf(world, views);
    // Paced by the work and not the clock, so that a slow machine meets faults at every stage.
    while (faults.dealt < progress * world.settings.faults) {
      if (faults.dealt % FAULTS_PER_WORD === 0) owner.sendWord(views);
      faults.deal(open.map(({ room }) => room.name));
    }
    if (Math.floor(progress * 10) > Math.floor(last.progress * 10)) {
      show?.(`${Math.floor(progress * 100)}% of the work, ${faults.dealt} faults`);
    }
    if (progress > last.progress) last = { progress, at: Date.now() };
    else if (Date.now() - last.at > STANDSTILL_MS) {
      const rooms = open.map(
        ({ room, status, sentence }) => `${room.name} is ${status}: ${sentence}`,
      );
      throw new Error(`The work stood still. ${rooms.join(' ')}`);
    }
  }
}

/** From 0 to 1, by the records made, the commits, the merges and the landings. */
function progressOf({ settings, journal }: World, views: RoomView[]): number {
  const { rooms, items, steps } = settings;
  const marks = views.flatMap(({ room }) => [
    ...room.items,
    ...room.items.filter(({ merged }) => merged),
    ...room.cards.filter(({ type }) => type === 'land').slice(0, 1),
    ...(room.brief.closed ? [room.brief] : []),
  ]);
  const commits = Math.min(journal.read('commit').length, rooms * items * steps);
  return Math.min((marks.length + commits) / (rooms * (items * (steps + 2) + 2)), 1);
}

/** With every room closed, the sweep ends the last workers and commits the record. */
async function comeToRest(world: World): Promise<void> {
  const { box, home, journal } = world;
  let unrest: string[] = [];
  await until(
    () => `the closed rooms to come to rest:\n${unrest.join('\n')}`,
    async () => {
      await box.rooms('sweep');
      // Not the leads: the owner may have woken one just as it closed its room.
      const workers = journal.read('start').filter(({ member }) => member !== 'lead');
      const left = (await processesOf(world)).filter(
        ({ pid, command }) => command.includes('agent.cjs') && workers.some((it) => it.pid === pid),
      );
      const { stdout, stderr } = await tryGit(home.root, ['status', '--porcelain']);
      unrest = [
        ...left.map(({ pid }) => `The worker with pid ${pid} is still running`),
        ...readNotices(home),
        ...(stdout + stderr ? [`The record is not committed: ${stdout}${stderr}`] : []),
      ];
      return unrest.length === 0;
    },
  );
}
