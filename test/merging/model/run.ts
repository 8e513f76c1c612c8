// Plays one seed: random steps in a new repo, each checked against the model.
import type { ExecutionContext } from 'ava';
import { explain } from '../../../src/base/errors.ts';
import { Random } from '../../soak/random.ts';
import { Sandbox } from '../../support/sandbox.ts';
import * as commands from './commands.ts';
import * as people from './people.ts';
import { World } from './world.ts';

export const STEPS_PER_SEED = 40;

/** Each step, and how often it is drawn. */
const WEIGHTS: [people.Step, number][] = [
  [people.ownerCommits, 6],
  [people.workerStarts, 5],
  [people.workerCommits, 4],
  [people.workerCatchesUp, 16],
  [people.workerFinishes, 1],
  [people.workerMergesIntoBase, 1],
  [commands.merge, 9],
  [commands.revert, 7],
  [commands.sendBack, 4],
  [commands.sync, 2],
  [commands.land, 3],
  [commands.answer, 4],
  [commands.prune, 2],
];

/** Added where several rooms share the repo. */
const SHARED_WEIGHTS: typeof WEIGHTS = [
  [commands.finishAndAsk, 10],
  [commands.answer, 20],
  [commands.landQueued, 30],
  [commands.undo, 12],
];

const ROOMS = ['shop', 'blog', 'docs'];

function deckOf(weights: typeof WEIGHTS): people.Step[] {
  return weights.flatMap(([step, weight]) => Array.from({ length: weight }, () => step));
}

/** `fault` is the first broken rule, and `story` says what each step did up to there. */
export type Played = { story: string[]; fault?: string };

export async function play(
  seed: number,
  { keep = false, steps = STEPS_PER_SEED } = {},
): Promise<Played> {
  const teardowns: (() => unknown)[] = [];
  const teardown = (step: () => unknown) => void teardowns.push(step);
  const box = new Sandbox({ teardown } as ExecutionContext);
  const random = new Random(seed, 'steps');
  const story: string[] = [];
  try {
    const world = await World.open(box, random);
    for (const [index, name] of ROOMS.slice(0, 1 + (seed % ROOMS.length)).entries()) {
      await world.addRoom(name, (seed + index) % 2 === 0 ? 'merge' : 'squash');
    }
    const deck = deckOf(world.rooms.length > 1 ? [...WEIGHTS, ...SHARED_WEIGHTS] : WEIGHTS);
    while (story.length < steps - world.rooms.length) {
      const [step, room] = [random.pick(deck), random.pick(world.rooms)];
      const told = room && (await step?.(world, room));
      if (!told) continue;
      story.push(`${room.name}: ${told}`);
      world.tick();
      check(world);
    }
    for (const room of world.rooms) {
      story.push(`${room.name}: ${await commands.close(world, room)}`);
      check(world);
    }
    return { story };
  } catch (error) {
    return { story, fault: explain(error) + (keep ? `\nThe repo is kept in ${box.root}.` : '') };
  } finally {
    if (!keep) for (const step of teardowns) await step();
  }
}

function check(world: World): void {
  world.base.check(world.factsOn('main'));
  for (const room of world.rooms) {
    const integration = world.factsOn(room.integration);
    if (!room.isClosed) room.model.checkIntegration(integration);
    commands.checkBranches(world, room, integration);
  }
}

export function describe(seed: number, { story, fault }: Played): string {
  const steps = story.map((told, index) => `${String(index + 1).padStart(3)}  ${told}`);
  const again = `npm run model -- --seed ${seed} --steps ${STEPS_PER_SEED} --keep`;
  return [...steps, `Seed ${seed}: ${fault ?? 'no fault'}`, `To play it again: ${again}`].join(
    '\n',
  );
}
